package dev.xstats.output;

import dev.xstats.config.Job;
import dev.xstats.event.EventCursor;
import dev.xstats.text.Utf8Buffer;
import java.util.ArrayList;
import java.util.List;

/** The body of one trace file: events, each thread's identity line, and notes of dropped events. */
public final class TraceText {
  private final LineShapes shapes;
  private final Job job;
  private final EventLines lines;
  private SeenThreads threads = new SeenThreads();

  private final List<Long> unconfirmed = new ArrayList<>();

  /** Starts the text of a file. */
  public TraceText(LineShapes shapes, Job job) {
    this.shapes = shapes;
    this.job = job;
    this.lines = new EventLines(shapes);
  }

  /** Appends the line of an event. */
  public void append(EventCursor event, Utf8Buffer out) {
    if (!threads.contains(event.thread())) {
      unconfirmed.add(event.thread());
      threads.add(event.thread());
      shapes.appendEvent(event.thread(), event.nanos(), 'U', identity(event.thread()), out);
    }
    lines.append(event, out);
    out.ascii('\n');
  }

  /**
   * What {@code gasnet_trace} needs to know a thread. Each thread is a node of its own, since that
   * tool takes a node's threads to share their barriers; it ignores the number of threads.
   */
  private String identity(long thread) {
    long number = thread * job.size() + job.rank();
    return "GASNET_TRACE_MAGIC: I am thread "
        + number
        + " of 0 on node "
        + number
        + " of "
        + job.size()
        + " in job <XStats>";
  }

  /**
   * Says whether the text since the last call was written; if not, its identity lines are due
   * again.
   */
  public void confirm(boolean written) {
    if (!written) {
      for (long thread : unconfirmed) {
        threads.remove(thread);
      }
    }
    unconfirmed.clear();
  }

  /** Makes every thread's identity line due again, for a new piece of the file. */
  void forgetThreads() {
    threads = new SeenThreads();
  }

  /** Appends a note that events are missing here. */
  public void appendDropped(long events, Utf8Buffer out) {
    out.text(shapes.plain("XStats trace: " + events + " events dropped"));
  }
}
