package dev.xstats.lifecycle;

import dev.xstats.config.Job;
import dev.xstats.config.Mask;
import dev.xstats.config.TimelineSettings;
import dev.xstats.event.AttachedSink;
import dev.xstats.event.EventHistory;
import dev.xstats.event.TimelineProbes;
import dev.xstats.event.Tracer;
import dev.xstats.host.ThisProcess;
import dev.xstats.host.Warnings;
import dev.xstats.model.Origin;
import dev.xstats.output.TimeOrigin;
import dev.xstats.output.TimelineEncoder;
import dev.xstats.output.TimelineFile;
import dev.xstats.output.TimelineSink;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The timeline of a run that has a file for it. No probe takes this object's lock. */
abstract class TimelineReporter {
  /** A pipe that nobody reads must not keep the JVM from ending. */
  private static final Duration PIPE_LIMIT_AT_EXIT = Duration.ofSeconds(3);

  /** Longer, as a ring can be large. */
  private static final Duration FILE_LIMIT_AT_EXIT = Duration.ofSeconds(60);

  final TimelineFile file;
  private final Tracer tracer;
  final TimelineProbes probes;
  private final long unbufferedBefore;

  /** Changed under this object's lock. */
  volatile boolean finished;

  private TimelineReporter(TimelineFile file, Tracer tracer, TimelineProbes probes) {
    this.file = file;
    this.tracer = tracer;
    this.probes = probes;
    unbufferedBefore = probes.unbuffered();
  }

  /**
   * Takes the timeline's file; empty if it cannot be written.
   *
   * @param running another timeline that has not been closed, if there is one
   */
  static Optional<TimelineReporter> open(
      TimelineSettings settings,
      long tickNanos,
      Job job,
      Tracer tracer,
      @Nullable TimelineReporter running) {
    Origin origin = ThisProcess.origin(job.rank(), job.size());
    TimeOrigin start = TimeOrigin.now();
    TimelineProbes probes =
        running != null ? running.probes : new TimelineProbes(tracer.pipeline(), job.rank());
    Supplier<TimelineEncoder> encoders =
        () ->
            new TimelineEncoder(origin, start, settings.isRing(), tickNanos, probes.threadNames());
    TimelineEncoder first = encoders.get();
    TimelineFile file;
    try {
      file = TimelineFile.open(settings.file(), job);
      file.begin(first);
    } catch (IOException e) {
      Warnings.warn("cannot write " + settings.file() + " (" + e + "); there is no timeline");
      return Optional.empty();
    }
    TimelineReporter reporter =
        settings.isRing()
            ? new OfRing(file, tracer, probes, probes.keepNewest(settings.ringBytes()), encoders)
            : new OfStream(file, tracer, probes, new TimelineSink(file, first));
    return Optional.of(reporter);
  }

  /** Opens the gates. */
  void start(Optional<Mask> ownMask) {
    probes.activate();
    tracer.startTimeline(this, attachedSinks(), ownMask);
  }

  /** Ends the timeline if that has not been done, and lets go of what it kept in memory. */
  void close(boolean isLast) {
    finish();
    if (isLast) {
      probes.deactivate();
    }
  }

  /** How many events have missed the buffers since this timeline began. */
  long unbuffered() {
    return probes.unbuffered() - unbufferedBefore;
  }

  boolean isFinished() {
    return finished;
  }

  abstract List<AttachedSink> attachedSinks();

  /** Brings the file up to date with the events that have left the buffers. */
  abstract void write();

  /** Brings the file up to date for the last time, and closes it. */
  abstract void writeLast();

  Duration limitAtExit() {
    return file.mayBlock() ? PIPE_LIMIT_AT_EXIT : FILE_LIMIT_AT_EXIT;
  }

  /** Writes all that has happened so far. */
  void dump() {
    // Not under the lock: a sink that is being waited for may itself dump.
    tracer.flush();
    write();
  }

  /** Ends the timeline and its file. A second caller waits for the first. */
  void finish() {
    tracer.endTimeline(this, attachedSinks());
    file.runUnlessStalled(this::finishOnce);
  }

  private synchronized void finishOnce() {
    if (!finished) {
      writeLast();
      finished = true;
    }
  }

  private static final class OfStream extends TimelineReporter {
    private final TimelineSink sink;
    private final AttachedSink attached;

    OfStream(TimelineFile file, Tracer tracer, TimelineProbes probes, TimelineSink sink) {
      super(file, tracer, probes);
      this.sink = sink;
      this.attached = new AttachedSink(sink);
    }

    @Override
    List<AttachedSink> attachedSinks() {
      return List.of(attached);
    }

    @Override
    void write() {}

    @Override
    void writeLast() {
      if (!attached.isStuck()) {
        sink.finish(unbuffered() + attached.lost());
      }
    }
  }

  private static final class OfRing extends TimelineReporter {
    private final EventHistory history;
    private final Supplier<TimelineEncoder> encoders;
    private boolean warned;

    OfRing(
        TimelineFile file,
        Tracer tracer,
        TimelineProbes probes,
        EventHistory history,
        Supplier<TimelineEncoder> encoders) {
      super(file, tracer, probes);
      this.history = history;
      this.encoders = encoders;
    }

    @Override
    List<AttachedSink> attachedSinks() {
      return List.of();
    }

    @Override
    void write() {
      file.runUnlessStalled(this::replaceUnlessFinished);
    }

    private synchronized void replaceUnlessFinished() {
      if (!finished) {
        replace(false);
      }
    }

    private void replace(boolean isLast) {
      try {
        file.replace(encoders.get(), history.contents(), unbuffered());
        if (isLast) {
          file.close();
        }
      } catch (IOException e) {
        if (!warned) {
          warned = true;
          Warnings.warn("cannot write the timeline to " + file.label() + ": " + e);
        }
      }
    }

    @Override
    void writeLast() {
      replace(true);
    }

    @Override
    void close(boolean isLast) {
      super.close(isLast);
      probes.keepNothing();
    }
  }
}
