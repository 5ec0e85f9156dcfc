package dev.xstats;

import dev.xstats.event.TimelineProbes;
import dev.xstats.facade.Startup;
import dev.xstats.host.GlobalGates;
import dev.xstats.profile.Profiler;

/** Values for the profile, under the part of the profile mask that no scope names. */
public final class Profile {
  static {
    Startup.launchIfSet();
  }

  private Profile() {}

  /**
   * Adds a sample to this thread's user event of that name, of which the profile gives the count,
   * extremes, mean and deviation. NaN and the infinities are ignored, with one warning. A timeline
   * shows the samples as a counter track.
   *
   * @param category a letter in either case; any other character counts as {@code H}
   */
  public static void value(char category, String name, double value) {
    if (GlobalGates.PROFILE_VALUES.passes(category)) {
      Profiler.active().stack().value(name, value);
      if (GlobalGates.TIMELINE.isOpen()) {
        TimelineProbes.active().value(category, name, value);
      }
    }
  }
}
