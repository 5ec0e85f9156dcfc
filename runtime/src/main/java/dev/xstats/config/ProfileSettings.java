package dev.xstats.config;

import dev.xstats.model.Metric;
import dev.xstats.model.SettingValue.Source;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * The checked settings of the profile.
 *
 * @param folder empty for no profile
 * @param depth the longest call path that is kept
 * @param tickNanos the time between ticks; 0 to read the clock at each entry and exit
 * @param throttleNanos the mean time under which a busy region is switched off; 0 for never
 */
public record ProfileSettings(
    Optional<String> folder,
    Mask mask,
    int depth,
    Set<Metric> metrics,
    long tickNanos,
    long throttleNanos) {
  private static final int DEFAULT_DEPTH = 64;

  static ProfileSettings read(SettingSource source, TraceSettings trace) {
    Optional<String> folder =
        source.get(Setting.PROFILEDIR, ProfileSettings::folder, Optional.empty());
    boolean isHeard = folder.isPresent() || trace.timeline().isPresent();
    if (isHeard) {
      source.fallBackTo(Setting.PROFILEMASK, "all", Source.DEFAULT);
    }
    Set<Metric> metrics =
        source.get(Setting.PROFILEMETRICS, ProfileSettings::metrics, Set.of(Metric.TIME));
    return new ProfileSettings(
        folder,
        source.get(Setting.PROFILEMASK, Mask::parse, isHeard ? Mask.ALL : Mask.NONE),
        source.get(Setting.PROFILEDEPTH, text -> Values.wholeNumber(text, 1), DEFAULT_DEPTH),
        folder.isPresent()
            ? metrics
            : Set.of(isHeard && metrics.contains(Metric.CPU) ? Metric.CPU : Metric.TIME),
        source.get(Setting.PROFILETICK, text -> tick(text, metrics), 0L),
        throttle(source, trace.thresholds()));
  }

  /** This folder and mask, with all else from other settings. */
  public ProfileSettings measuredAs(ProfileSettings other) {
    return new ProfileSettings(
        folder, mask, other.depth, other.metrics, other.tickNanos, other.throttleNanos);
  }

  /** A method that is usually fast is just the one to watch for slow calls. */
  private static long throttle(SettingSource source, Thresholds thresholds) {
    long nanos =
        source.get(Setting.PROFILETHROTTLE, text -> Values.time(text, "2us", "1ns", "1s"), 0L);
    if (thresholds.slowNanos() > 0) {
      source.fallBackTo(Setting.PROFILETHROTTLE, "off", Source.DEFAULT);
      return 0;
    }
    return nanos;
  }

  private static long tick(String text, Set<Metric> metrics) {
    long nanos = Values.time(text, "1ms", "100us", "1s");
    if (nanos > 0 && !metrics.equals(Set.of(Metric.TIME))) {
      throw new IllegalArgumentException(
          "a tick estimates only time, and XSTATS_PROFILEMETRICS asks for more");
    }
    return nanos;
  }

  private static Optional<String> folder(String text) {
    if (Values.isConsole(text)) {
      throw new IllegalArgumentException("a profile is a file for each thread, so name a folder");
    }
    return Values.isOff(text) ? Optional.empty() : Optional.of(text);
  }

  private static Set<Metric> metrics(String text) {
    Set<Metric> metrics = EnumSet.noneOf(Metric.class);
    // TAU_METRICS is split by colons.
    for (String word : text.toLowerCase(Locale.ROOT).split("[\\s,;:]+", -1)) {
      switch (word) {
        case "time" -> metrics.add(Metric.TIME);
        case "cpu" -> metrics.add(Metric.CPU);
        case "alloc" -> metrics.add(Metric.ALLOC);
        case "" -> {}
        default -> throw notMetrics();
      }
    }
    if (metrics.isEmpty()) {
      throw notMetrics();
    }
    return Set.copyOf(metrics);
  }

  private static IllegalArgumentException notMetrics() {
    return new IllegalArgumentException("use any of time, cpu and alloc, split by commas");
  }
}
