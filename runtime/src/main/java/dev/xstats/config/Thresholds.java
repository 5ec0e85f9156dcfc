package dev.xstats.config;

/**
 * The lengths, in nanoseconds, from which a span matters. Each is 0 if it is off.
 *
 * @param keepNanos shorter spans and timers are not traced
 * @param dumpNanos a span this long has the ring dumped
 */
public record Thresholds(long keepNanos, long dumpNanos) {
  static Thresholds read(SettingSource source, boolean hasRing) {
    return new Thresholds(
        source.get(Setting.SLOWERTHAN, Values::threshold, 0L),
        source.get(Setting.DUMPWHEN, text -> dumpWhen(text, hasRing), 0L));
  }

  private static long dumpWhen(String text, boolean hasRing) {
    long nanos = Values.threshold(text);
    if (nanos > 0 && !hasRing) {
      throw new IllegalArgumentException(
          "it dumps a ring; set XSTATS_TIMELINEFILE, and XSTATS_TIMELINEMODE=ring");
    }
    return nanos;
  }

  /** The length from which a call is slow, by either threshold; 0 if there is none. */
  public long slowNanos() {
    return keepNanos > 0 ? keepNanos : dumpNanos;
  }
}
