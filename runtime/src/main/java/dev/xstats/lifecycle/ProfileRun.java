package dev.xstats.lifecycle;

import dev.xstats.config.Job;
import dev.xstats.config.Mask;
import dev.xstats.config.ProfileSettings;
import dev.xstats.event.TimelineProbes;
import dev.xstats.host.Warnings;
import dev.xstats.model.Metric;
import dev.xstats.profile.Meters;
import dev.xstats.profile.Profiler;
import dev.xstats.profile.Throttle;
import dev.xstats.profile.Ticks;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Owns the profiler of a recording, which serves a folder, a timeline or both. */
final class ProfileRun {
  private final Profiler profiler;
  private final @Nullable ProfileReporter files;
  private final @Nullable Ticks ticks;
  private final long throttleNanos;
  private volatile @Nullable Runnable stopThrottle;
  private volatile boolean isFinished;

  private ProfileRun(
      Profiler profiler,
      @Nullable ProfileReporter files,
      @Nullable Ticks ticks,
      long throttleNanos) {
    this.ticks = ticks;
    this.throttleNanos = throttleNanos;
    this.profiler = profiler;
    this.files = files;
  }

  /** Takes the folder; empty if neither a folder nor a timeline would get the calls. */
  static Optional<ProfileRun> open(
      ProfileSettings settings,
      Job job,
      Function<Set<Metric>, Meters> metersOf,
      @Nullable TimelineProbes timeline) {
    ProfileReporter files =
        settings.folder().isPresent()
            ? ProfileReporter.open(settings, job, metersOf.apply(settings.metrics())).orElse(null)
            : null;
    if (files == null && timeline == null) {
      return Optional.empty();
    }
    Meters meters = files != null ? files.meters : metersOf.apply(Set.of(Metric.TIME));
    // A timeline alone reads no totals, but a call on a kept path costs least.
    Ticks ticks = settings.tickNanos() == 0 ? null : new Ticks(settings.tickNanos());
    Profiler profiler = new Profiler(meters, settings.depth(), timeline, ticks);

    return Optional.of(new ProfileRun(profiler, files, ticks, settings.throttleNanos()));
  }

  /** Opens the regions' gates; {@code isFromTheStart} if no region can have begun before. */
  void start(Mask mask, boolean isFromTheStart) {
    if (!isFromTheStart || throttleNanos > 0) {
      profiler.expectUnpairedEnds();
    }
    profiler.start(mask);
    if (throttleNanos > 0) {
      stopThrottle = Throttle.start(profiler, throttleNanos);
    }
  }

  /** Has the next probe run an action, unless the last profile has been written on request. */
  void onProbeAfterFinish(Runnable action) {
    if (files != null && !isFinished) {
      profiler.onNextProbe(action);
    }
  }

  /** Shuts the regions' gates, and lets go of the folder. */
  void close() {
    endThreads();
    profiler.stop();
    if (files != null) {
      files.close();
    }
  }

  void setMask(Mask mask) {
    profiler.setMask(mask);
  }

  /** Replaces the files, if there are any, with the profile so far. */
  void dump() {
    if (files != null) {
      files.dump(profiler);
    }
    giveWarnings();
  }

  /** Writes the last profile. A second caller waits for the first. */
  void finish() {
    endThreads();
    if (files != null) {
      files.finish(profiler);
    }
    isFinished = true;
    giveWarnings();
  }

  private void endThreads() {
    Runnable stop = stopThrottle;
    if (stop != null) {
      stop.run();
    }
    if (ticks != null) {
      ticks.stop();
    }
  }

  private void giveWarnings() {
    profiler.takeWarnings().forEach(Warnings::warn);
  }
}
