package dev.xstats.cli.model;

import java.util.Comparator;

/**
 * The spans of one name, in nanoseconds. Only the last two figures are of those that never ended.
 *
 * @param total counts the time of a recursive call once
 * @param self leaves out the spans inside
 */
public record SpanTotal(
    SpanName name, long calls, long total, long self, long longest, long open, long openSelf) {

  public static final Comparator<SpanTotal> MOST_SELF_TIME_FIRST =
      Comparator.comparingLong(SpanTotal::self)
          .reversed()
          .thenComparing(span -> span.name().text())
          .thenComparing(span -> span.name().kind());

  /** The sum of two lengths of time, which saturates at {@code Long.MAX_VALUE}. */
  public static long add(long one, long other) {
    long sum = one + other;
    return sum < 0 ? Long.MAX_VALUE : sum;
  }

  public SpanTotal plus(SpanTotal other) {
    return new SpanTotal(
        name,
        calls + other.calls,
        add(total, other.total),
        add(self, other.self),
        Math.max(longest, other.longest),
        open + other.open,
        add(openSelf, other.openSelf));
  }
}
