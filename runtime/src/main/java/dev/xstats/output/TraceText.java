package dev.xstats.output;

import dev.xstats.config.Job;
import dev.xstats.event.EventCursor;
import dev.xstats.event.EventRecords;
import dev.xstats.text.Escapes;
import dev.xstats.text.Utf8Buffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The body of one trace file: events, each thread's identity line, and notes of dropped events. */
public final class TraceText {
  /** What comes before a row's name, in the line that gives its table. */
  public static final String ROW_IS = "XStats row: ";

  /** What comes between the two. */
  public static final String OF_TABLE = " of ";

  private final LineShapes shapes;
  private final Job job;
  private final EventLines lines;
  private SeenThreads threads = new SeenThreads();

  private final List<Long> unconfirmed = new ArrayList<>();

  /** By a row's name, the numbers of the rows whose table the text last gave for it. */
  private final Map<String, List<Integer>> rowsOfName = new HashMap<>();

  private final Map<String, String> tableOfName = new HashMap<>();
  private final BitSet introduced = new BitSet();
  private boolean hasUnconfirmedRow;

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
    if (event.kind() != EventRecords.MESSAGE && !introduced.get(event.nameId())) {
      introduce(event, out);
    }
    lines.append(event, out);
    out.ascii('\n');
  }

  /**
   * An event's line has no table, so a line before it says whose the row's name is from here on.
   */
  private void introduce(EventCursor event, Utf8Buffer out) {
    String name = event.row().row().name();
    String table = event.row().table();
    List<Integer> rows = rowsOfName.computeIfAbsent(name, key -> new ArrayList<>(1));
    if (!table.equals(tableOfName.get(name))) {
      rows.forEach(introduced::clear);
      rows.clear();
      out.text(shapes.plain(Escapes.oneLine(ROW_IS + name + OF_TABLE + table)));
      tableOfName.put(name, table);
      hasUnconfirmedRow = true;
    }
    rows.add(event.nameId());
    introduced.set(event.nameId());
  }

  private void forgetRows() {
    introduced.clear();
    rowsOfName.clear();
    tableOfName.clear();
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
   * Says whether the text since the last call was written; if not, the lines that introduce its
   * threads and rows are due again.
   */
  public void confirm(boolean written) {
    if (!written && hasUnconfirmedRow) {
      forgetRows();
    }
    hasUnconfirmedRow = false;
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
    forgetRows();
  }

  /** Appends a note that events are missing here. */
  public void appendDropped(long events, Utf8Buffer out) {
    out.text(shapes.plain("XStats trace: " + events + " events dropped"));
  }
}
