package dev.xstats.lifecycle;

import dev.xstats.config.Job;
import dev.xstats.config.Mask;
import dev.xstats.config.Rotation;
import dev.xstats.config.Settings;
import dev.xstats.config.Thresholds;
import dev.xstats.config.TimelineSettings;
import dev.xstats.event.AttachedSink;
import dev.xstats.event.TimelineProbes;
import dev.xstats.event.Tracer;
import dev.xstats.host.Headroom;
import dev.xstats.host.ThisProcess;
import dev.xstats.host.Warnings;
import dev.xstats.model.Origin;
import dev.xstats.output.TimeOrigin;
import dev.xstats.output.TimelineEncoder;
import dev.xstats.output.TimelineFile;
import dev.xstats.output.TimelineSink;
import dev.xstats.profile.CollectionSign;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The timeline of a run that has a file for it. No probe takes this object's lock. */
abstract class TimelineReporter {
  /** A pipe that nobody reads must not keep the JVM from ending. */
  private static final Duration PIPE_LIMIT_AT_EXIT = Duration.ofSeconds(3);

  /** Longer, as a ring can be large. */
  private static final Duration FILE_LIMIT_AT_EXIT = Duration.ofSeconds(60);

  final TimelineFile file;
  final Tracer tracer;
  final TimelineProbes probes;
  private final long unbufferedBefore;
  private final Thresholds thresholds;
  private final @Nullable SlowCallWatcher watcher;

  /** What ends each thing that feeds it from outside the probes. */
  final Queue<Runnable> helpers = new ConcurrentLinkedQueue<>();

  /** Null if the JVM tells of none. */
  private volatile @Nullable JvmPauses pauses;

  /** Changed under this object's lock. */
  volatile boolean finished;

  TimelineReporter(TimelineFile file, Tracer tracer, TimelineProbes probes, Thresholds thresholds) {
    this.thresholds = thresholds;
    watcher =
        thresholds.slowNanos() > 0 ? new SlowCallWatcher(probes, thresholds.slowNanos()) : null;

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
      Settings all, long tickNanos, Tracer tracer, @Nullable TimelineReporter running) {
    TimelineSettings settings = all.trace().timeline().orElseThrow();
    Thresholds thresholds = all.trace().thresholds();
    Job job = all.job();
    Origin origin = ThisProcess.origin(job.rank(), job.size());
    TimelineEncoder.Header header =
        new TimelineEncoder.Header(
            origin, TimeOrigin.now(), settings.isRing(), tickNanos, thresholds.keepNanos());
    TimelineProbes probes =
        running != null ? running.probes : new TimelineProbes(tracer.pipeline(), job.rank());
    Supplier<TimelineEncoder> encoders = () -> new TimelineEncoder(header, probes.threadNames());
    TimelineEncoder first = encoders.get();
    TimelineFile file;
    try {
      file =
          TimelineFile.open(
              settings.file(), job, settings.isRing() ? Rotation.NONE : all.rotation());
      file.begin(first);
    } catch (IOException e) {
      Warnings.warn("cannot write " + settings.file() + " (" + e + "); there is no timeline");
      return Optional.empty();
    }
    TimelineReporter reporter =
        settings.isRing()
            ? new RingReporter(file, tracer, probes, all, encoders)
            : new OfStream(file, tracer, probes, thresholds, new TimelineSink(file, first));
    return Optional.of(reporter);
  }

  /** Opens the gates. */
  void start(Optional<Mask> ownMask) {
    probes.activate();
    tracer.startTimeline(
        this, attachedSinks(), new Tracer.Request(ownMask, thresholds.keepNanos()));
    if (watcher != null) {
      helpers.add(CollectionSign.watch());
      helpers.add(watcher.start());
    }
    try {
      JvmPauses started = JvmPauses.join(probes);
      pauses = started;
      helpers.add(started::leave);
    } catch (LinkageError | SecurityException notInThisJvm) {
      // The timeline then has no track of pauses.
    }
  }

  /** Has what explains the latest slow calls recorded, before a file is written. */
  void recordCauses() {
    JvmPauses told = pauses;
    if (!finished && Headroom.isEnough()) {
      if (told != null) {
        told.awaitLatest();
      }
      if (watcher != null) {
        watcher.lookAtLast();
      }
    }
  }

  /** Does what a timeline needs once a period. */
  void endPeriod() {}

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
    recordCauses();
    tracer.flush();
    write();
  }

  /** Ends the timeline and its file. A second caller waits for the first. */
  void finish() {
    if (!helpers.isEmpty()) {
      recordCauses();
    }
    for (Runnable end = helpers.poll(); end != null; end = helpers.poll()) {
      end.run();
    }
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

    OfStream(
        TimelineFile file,
        Tracer tracer,
        TimelineProbes probes,
        Thresholds thresholds,
        TimelineSink sink) {
      super(file, tracer, probes, thresholds);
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
}
