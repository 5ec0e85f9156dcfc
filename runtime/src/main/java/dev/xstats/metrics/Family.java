package dev.xstats.metrics;

import dev.xstats.model.StatKind;
import java.math.BigDecimal;
import java.util.List;

/**
 * One figure of one row, which has a series for each label and instance.
 *
 * @param name lower-case words with dots between, the last of which are those of the unit
 * @param unit empty if there is none
 * @param help one line that names the row, never empty
 * @param edges of the row's buckets, in its own unit or in nanoseconds; empty if it has none
 */
public record Family(
    String name, Figure figure, String unit, String help, StatKind kind, List<Long> edges) {
  /** An edge as metrics give it: a time is in seconds. */
  public BigDecimal edge(int index) {
    return BigDecimal.valueOf(edges.get(index), kind == StatKind.TIME_VAL ? 9 : 0)
        .stripTrailingZeros();
  }

  /** The label {@code le} of a bucket; the one after the last edge has no bound. */
  public String edgeLabel(int index) {
    return index == edges.size() ? "+Inf" : edge(index).toPlainString();
  }
}
