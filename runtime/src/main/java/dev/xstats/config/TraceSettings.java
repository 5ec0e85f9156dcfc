package dev.xstats.config;

import dev.xstats.model.SettingValue.Source;
import java.util.List;
import java.util.Optional;

/**
 * The checked settings of tracing.
 *
 * @param files where this rank's trace goes; none if {@code TRACENODES} leaves it out
 * @param toJfr whether it also goes to the flight recorder
 * @param timeline empty for none, or if {@code TRACENODES} leaves this rank out
 * @param mask empty if not set
 * @param bufferBytes what a timeline's ring leaves of {@code BUFFERSIZE}
 */
public record TraceSettings(
    List<String> files,
    boolean toJfr,
    Optional<TimelineSettings> timeline,
    Optional<Mask> mask,
    Thresholds thresholds,
    boolean flushesEachEvent,
    boolean tracesLocal,
    long bufferBytes,
    boolean waitsForRoom) {

  private static final long DEFAULT_BUFFER_BYTES = 16 << 20;
  private static final long LEAST_BUFFER_BYTES = 16 << 10;

  static TraceSettings read(SettingSource source, List<String> files, boolean toJfr, Job job) {
    boolean listed =
        source.get(Setting.TRACENODES, text -> Values.listsRank(text, job.rank()), true);
    long bufferBytes =
        source.get(
            Setting.BUFFERSIZE,
            text -> Values.size(text, LEAST_BUFFER_BYTES),
            DEFAULT_BUFFER_BYTES);
    Optional<TimelineSettings> ofAnyRank = TimelineSettings.read(source, bufferBytes);
    Optional<TimelineSettings> timeline = ofAnyRank.filter(unused -> listed);
    if (listed && (toJfr || !files.isEmpty() || timeline.isPresent())) {
      source.fallBackTo(Setting.TRACEMASK, "all", Source.DEFAULT);
    }
    return new TraceSettings(
        listed ? files : List.of(),
        listed && toJfr,
        timeline,
        source.get(Setting.TRACEMASK, text -> Optional.of(Mask.parse(text)), Optional.empty()),
        Thresholds.read(source, ofAnyRank.filter(TimelineSettings::isRing).isPresent()),
        source.get(Setting.TRACEFLUSH, Values::yesOrNo, false),
        source.get(Setting.TRACELOCAL, Values::yesOrNo, true),
        Math.max(
            LEAST_BUFFER_BYTES, bufferBytes - timeline.map(TimelineSettings::ringBytes).orElse(0L)),
        source.get(Setting.OVERFLOW, TraceSettings::waits, true));
  }

  private static boolean waits(String text) {
    if (!text.equalsIgnoreCase("wait") && !text.equalsIgnoreCase("drop")) {
      throw new IllegalArgumentException("use wait or drop");
    }
    return text.equalsIgnoreCase("wait");
  }
}
