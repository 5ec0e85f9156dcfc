package dev.xstats;

import dev.xstats.event.TimelineProbes;
import dev.xstats.host.Failures;
import dev.xstats.host.GlobalGates;
import dev.xstats.lifecycle.Startup;
import dev.xstats.profile.Profiler;

/** Values for the profile, under the part of the profile mask that no scope names. */
public final class Profile {
  private Profile() {}

  /**
   * Adds a sample to this thread's user event of that name, of which the profile gives the count,
   * extremes, mean and deviation. NaN and the infinities are ignored, with one warning. A timeline
   * shows the samples as a counter track.
   *
   * @param category a letter in either case; any other character counts as {@code H}
   */
  public static void value(char category, String name, double value) {
    try {
      if (Startup.isReadyForValues() && GlobalGates.PROFILE_VALUES.passes(category)) {
        record(category, name, value);
      }
    } catch (Throwable failure) {
      Failures.inProbe(failure);
    }
  }

  private static void record(char category, String name, double value) {
    Profiler.value(name, value);
    if (GlobalGates.TIMELINE.isOpen() && !TimelineProbes.active().isFiltering()) {
      TimelineProbes.active().value(category, name, value);
    }
  }
}
