package dev.xstats.lifecycle;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.config.Mask;
import dev.xstats.config.ProfileSettings;
import dev.xstats.profile.Meters;
import dev.xstats.profile.Profiler;
import dev.xstats.profile.Throttle;
import dev.xstats.profile.Ticks;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A profiler with its threads, which runs from the first recording that follows calls until none is
 * left. A thread has one stack of calls, so recordings that overlap all measure as the first did.
 */
final class SharedProfiler {
  /** The settings of the first recording. */
  final ProfileSettings mode;

  final Meters meters;
  final Profiler profiler;
  private final @Nullable Ticks ticks;
  private volatile @Nullable Runnable stopThrottle;

  @GuardedBy("this")
  private final Map<ProfileRun, Mask> users = new HashMap<>();

  SharedProfiler(ProfileSettings mode, Meters meters) {
    this.mode = mode;
    this.meters = meters;
    ticks = mode.tickNanos() == 0 ? null : new Ticks(mode.tickNanos());
    profiler = new Profiler(meters, mode.depth(), ticks);
  }

  /** Adds a user, or changes its mask; {@code isFromTheStart} if no region can have begun yet. */
  synchronized void use(ProfileRun user, Mask mask, boolean isFromTheStart) {
    boolean isFirst = users.isEmpty();
    users.put(user, mask);
    if (!isFirst) {
      profiler.setMasks(List.copyOf(users.values()));
      return;
    }
    if (!isFromTheStart || mode.throttleNanos() > 0) {
      profiler.expectUnpairedEnds();
    }
    profiler.start(mask);
    if (mode.throttleNanos() > 0) {
      stopThrottle = Throttle.start(profiler, mode.throttleNanos());
    }
  }

  /** Removes a user. After the last, the regions' gates are shut. */
  synchronized void release(ProfileRun user) {
    users.remove(user);
    if (users.isEmpty()) {
      endThreadsIfUnused();
      profiler.stop();
    } else {
      profiler.setMasks(List.copyOf(users.values()));
    }
  }

  /** Ends the tick and the throttle once every user has finished. */
  synchronized void endThreadsIfUnused() {
    if (users.keySet().stream().allMatch(ProfileRun::isFinishing)) {
      Runnable stop = stopThrottle;
      if (stop != null) {
        stop.run();
      }
      if (ticks != null) {
        ticks.stop();
      }
    }
  }
}
