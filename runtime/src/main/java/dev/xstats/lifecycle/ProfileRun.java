package dev.xstats.lifecycle;

import dev.xstats.config.Job;
import dev.xstats.config.Mask;
import dev.xstats.config.ProfileSettings;
import dev.xstats.event.TimelineProbes;
import dev.xstats.host.Warnings;
import dev.xstats.model.Metric;
import dev.xstats.profile.Meters;
import dev.xstats.profile.Profiler;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Owns the profiler of a recording, which serves a folder, a timeline or both. */
final class ProfileRun {
  private final Profiler profiler;
  private final @Nullable ProfileReporter files;
  private volatile boolean isFinished;

  private ProfileRun(Profiler profiler, @Nullable ProfileReporter files) {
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
    Profiler profiler = new Profiler(meters, settings.depth(), timeline);

    return Optional.of(new ProfileRun(profiler, files));
  }

  /** Opens the regions' gates; {@code isFromTheStart} if no region can have begun before. */
  void start(Mask mask, boolean isFromTheStart) {
    if (!isFromTheStart) {
      profiler.expectUnpairedEnds();
    }
    profiler.start(mask);
  }

  /** Has the next probe run an action, unless the last profile has been written on request. */
  void onProbeAfterFinish(Runnable action) {
    if (files != null && !isFinished) {
      profiler.onNextProbe(action);
    }
  }

  /** Shuts the regions' gates, and lets go of the folder. */
  void close() {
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
    if (files != null) {
      files.finish(profiler);
    }
    isFinished = true;
    giveWarnings();
  }

  private void giveWarnings() {
    profiler.takeWarnings().forEach(Warnings::warn);
  }
}
