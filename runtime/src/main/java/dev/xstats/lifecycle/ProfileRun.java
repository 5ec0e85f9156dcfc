package dev.xstats.lifecycle;

import dev.xstats.config.Job;
import dev.xstats.config.Mask;
import dev.xstats.config.ProfileSettings;
import dev.xstats.host.Warnings;
import dev.xstats.model.Metric;
import dev.xstats.profile.Meters;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One recording's use of the profiler, which serves a folder, a timeline or both. */
final class ProfileRun {
  private final SharedProfiler shared;
  private final @Nullable ProfileReporter files;
  private volatile boolean isFinishing;
  private volatile boolean isFinished;

  private ProfileRun(SharedProfiler shared, @Nullable ProfileReporter files) {
    this.shared = shared;
    this.files = files;
  }

  /**
   * Takes the folder; empty if neither a folder nor a timeline would get the calls.
   *
   * @param running another recording's, which has not been closed
   */
  static Optional<ProfileRun> open(
      ProfileSettings wanted,
      Job job,
      Function<Set<Metric>, Meters> metersOf,
      boolean hasTimeline,
      @Nullable ProfileRun running) {
    ProfileSettings settings = running == null ? wanted : wanted.measuredAs(running.shared.mode);
    Meters meters = running == null ? metersOf.apply(settings.metrics()) : running.shared.meters;
    ProfileReporter files =
        settings.folder().isPresent()
            ? ProfileReporter.open(settings, job, meters).orElse(null)
            : null;
    if (files == null && !hasTimeline) {
      return Optional.empty();
    }
    // A timeline alone reads no totals, but a call on a kept path costs least.
    SharedProfiler shared = running == null ? new SharedProfiler(settings, meters) : running.shared;
    if (files != null) {
      files.beginNow(shared.profiler);
    }
    return Optional.of(new ProfileRun(shared, files));
  }

  long tickNanos() {
    return shared.mode.tickNanos();
  }

  /** Opens the regions' gates; {@code isFromTheStart} if no region can have begun before. */
  void start(Mask mask, boolean isFromTheStart) {
    shared.use(this, mask, isFromTheStart);
  }

  /** Has the next probe run an action, unless the last profile has been written on request. */
  void onProbeAfterFinish(Runnable action) {
    if (files != null && !isFinished) {
      shared.profiler.onNextProbe(action);
    }
  }

  /** Shuts the gates that no other recording needs, and lets go of the folder. */
  void close() {
    shared.release(this);
    if (files != null) {
      files.close();
    }
  }

  void setMask(Mask mask) {
    shared.use(this, mask, false);
  }

  /** Replaces the files, if there are any, with the profile so far. */
  void dump() {
    if (files != null) {
      files.dump(shared.profiler);
    }
    giveWarnings();
  }

  /** Writes the last profile. A second caller waits for the first. */
  void finish() {
    isFinishing = true;
    shared.endThreadsIfUnused();
    if (files != null) {
      files.finish(shared.profiler);
    }
    isFinished = true;
    giveWarnings();
  }

  boolean isFinishing() {
    return isFinishing;
  }

  private void giveWarnings() {
    shared.profiler.takeWarnings().forEach(Warnings::warn);
  }
}
