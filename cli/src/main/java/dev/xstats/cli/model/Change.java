package dev.xstats.cli.model;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * A figure that differs between two runs.
 *
 * @param section its table, or table and instance
 * @param isTime whether the figures are nanoseconds
 * @param fails whether it rose past the limit of {@code --fail-above}
 */
public record Change(
    String section,
    String row,
    String figure,
    boolean isTime,
    Side before,
    Side after,
    boolean fails) {

  /**
   * The figure in one run.
   *
   * @param value null if the run has none
   * @param remark why there is none, or why it is not whole; empty if it is
   */
  public record Side(@Nullable BigInteger value, boolean isEstimate, String remark) {}

  /** The rise in percent, to one place; null where there is nothing to measure it by. */
  public @Nullable BigDecimal percent() {
    BigInteger from = before.value();
    BigInteger to = after.value();
    if (from == null || to == null || from.signum() == 0) {
      return null;
    }
    return new BigDecimal(to.subtract(from))
        .movePointRight(2)
        .divide(new BigDecimal(from.abs()), 1, RoundingMode.HALF_EVEN);
  }
}
