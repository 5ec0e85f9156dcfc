package dev.xstats.lifecycle;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.config.Mask;
import dev.xstats.config.Settings;
import dev.xstats.event.AttachedSink;
import dev.xstats.event.EventHistory;
import dev.xstats.event.TimelineProbes;
import dev.xstats.event.Tracer;
import dev.xstats.host.Clock;
import dev.xstats.host.PeriodicTask;
import dev.xstats.host.Warnings;
import dev.xstats.output.RingCopies;
import dev.xstats.output.TimelineEncoder;
import dev.xstats.output.TimelineFile;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A timeline in ring mode, which is written on request, after a slow span, and at the end. */
final class RingReporter extends TimelineReporter {
  /** A dump comes one or two of these after its span, and so shows what followed too. */
  private static final Duration LOOK_PERIOD = Duration.ofMillis(250);

  private static final long LEAST_NANOS_BETWEEN_DUMPS = TimeUnit.SECONDS.toNanos(10);

  private final EventHistory history;
  private final Supplier<TimelineEncoder> encoders;
  private final long dumpNanos;
  private final int mostDumps;

  /** Null unless slow spans call for dumps. */
  @GuardedBy("this")
  private @Nullable RingCopies copies;

  @GuardedBy("this")
  private boolean warned;

  // Only the thread that looks for a due dump uses these.
  private long nextDump = Clock.timeoutNanos();
  private boolean wasDue;

  @FunctionalInterface
  private interface Writing {
    void run() throws IOException;
  }

  RingReporter(
      TimelineFile file,
      Tracer tracer,
      TimelineProbes probes,
      Settings settings,
      Supplier<TimelineEncoder> encoders) {
    super(file, tracer, probes, settings.trace().thresholds());
    this.history = probes.keepNewest(settings.trace().timeline().orElseThrow().ringBytes());
    this.encoders = encoders;
    dumpNanos = settings.trace().thresholds().dumpNanos();
    mostDumps = settings.rotation().count();
  }

  @Override
  void start(Optional<Mask> ownMask) {
    if (dumpNanos > 0) {
      synchronized (this) {
        try {
          copies = new RingCopies(file, mostDumps);
        } catch (IOException e) {
          warn(e);
        }
      }
      tracer.pipeline().slow().dumpFrom(dumpNanos);
      helpers.add(
          PeriodicTask.start("xstats-dump", "dumping the ring", LOOK_PERIOD, this::dumpIfDue));
    }
    super.start(ownMask);
  }

  private void dumpIfDue() {
    if (wasDue && Clock.timeoutNanos() - nextDump >= 0) {
      // First, so that the dump holds every span that has called for it.
      tracer.pipeline().slow().dumpFrom(dumpNanos);
      recordCauses();
      tracer.flush();
      dumpBeside();
      nextDump = Clock.timeoutNanos() + LEAST_NANOS_BETWEEN_DUMPS;
    }
    wasDue = tracer.pipeline().slow().isDumpDue();
  }

  private synchronized void dumpBeside() {
    RingCopies beside = copies;
    if (beside != null) {
      write(() -> beside.dump(encoders.get(), history.contents(), unbuffered()));
    }
  }

  @Override
  void endPeriod() {
    if (dumpNanos > 0) {
      tracer.flush();
      copy();
    }
  }

  private synchronized void copy() {
    RingCopies beside = copies;
    if (beside != null) {
      write(() -> beside.copy(encoders.get(), history.contents(), unbuffered()));
    }
  }

  @Override
  List<AttachedSink> attachedSinks() {
    return List.of();
  }

  @Override
  void write() {
    file.runUnlessStalled(() -> write(this::replace));
  }

  private void replace() throws IOException {
    file.replace(encoders.get(), history.contents(), unbuffered());
  }

  private synchronized void write(Writing writing) {
    try {
      if (!finished) {
        writing.run();
      }
    } catch (IOException e) {
      warn(e);
    }
  }

  private synchronized void warn(IOException cause) {
    if (!warned) {
      warned = true;
      Warnings.warn("cannot write the timeline to " + file.label() + ": " + cause);
    }
  }

  @Override
  synchronized void writeLast() {
    if (tracer.pipeline().slow().isDumpDue()) {
      dumpBeside();
    }
    tracer.pipeline().slow().dumpFrom(0);
    RingCopies beside = copies;
    write(
        () -> {
          replace();
          file.close();
          if (beside != null) {
            beside.deleteCopy();
          }
        });
  }

  @Override
  void close(boolean isLast) {
    super.close(isLast);
    probes.keepNothing();
  }
}
