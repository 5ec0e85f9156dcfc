package dev.xstats.config;

import java.util.Locale;
import java.util.Optional;

/**
 * The checked settings of a timeline.
 *
 * @param ringBytes how much of the newest events to keep; 0 to write all as they come
 */
public record TimelineSettings(String file, long ringBytes) {
  /** Whether only the newest events are kept. */
  public boolean isRing() {
    return ringBytes > 0;
  }

  static Optional<TimelineSettings> read(SettingSource source, long bufferBytes) {
    Optional<String> file =
        source.get(Setting.TIMELINEFILE, TimelineSettings::file, Optional.empty());
    boolean isRing =
        source.get(Setting.TIMELINEMODE, text -> namesRing(text, file.isPresent()), false);
    // The rest is for the threads' own buffers, from which events reach the ring.
    return file.map(name -> new TimelineSettings(name, isRing ? bufferBytes / 4 * 3 : 0));
  }

  private static Optional<String> file(String text) {
    if (Values.isConsole(text)) {
      throw new IllegalArgumentException("a timeline is binary, so name a file");
    }
    if (text.toLowerCase(Locale.ROOT).matches(".*\\.json(\\.gz)?")) {
      throw new IllegalArgumentException(
          "a timeline is a Perfetto trace, such as run.pftrace;"
              + " xstats timeline --to json converts one");
    }
    return Values.isOff(text) ? Optional.empty() : Optional.of(text);
  }

  private static boolean namesRing(String text, boolean hasFile) {
    boolean isRing = text.equalsIgnoreCase("ring");
    if (!isRing && !text.equalsIgnoreCase("stream")) {
      throw new IllegalArgumentException("use stream or ring");
    }
    if (isRing && !hasFile) {
      throw new IllegalArgumentException("set XSTATS_TIMELINEFILE to say where the ring goes");
    }
    return isRing;
  }
}
