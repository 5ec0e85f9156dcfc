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
 */
public record ProfileSettings(Optional<String> folder, Mask mask, int depth, Set<Metric> metrics) {
  private static final int DEFAULT_DEPTH = 64;

  static ProfileSettings read(SettingSource source, boolean hasTimeline) {
    Optional<String> folder =
        source.get(Setting.PROFILEDIR, ProfileSettings::folder, Optional.empty());
    boolean isHeard = folder.isPresent() || hasTimeline;
    if (isHeard) {
      source.fallBackTo(Setting.PROFILEMASK, "all", Source.DEFAULT);
    }
    return new ProfileSettings(
        folder,
        source.get(Setting.PROFILEMASK, Mask::parse, isHeard ? Mask.ALL : Mask.NONE),
        source.get(Setting.PROFILEDEPTH, text -> Values.wholeNumber(text, 1), DEFAULT_DEPTH),
        source.get(Setting.PROFILEMETRICS, ProfileSettings::metrics, Set.of(Metric.TIME)));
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
