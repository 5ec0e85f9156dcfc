package dev.xstats.cli.model;

import dev.xstats.model.Origin;
import dev.xstats.model.Reading;
import dev.xstats.model.RowSpec;
import java.util.List;

/**
 * One interval of a running JVM.
 *
 * @param ownMasks the statistics masks that its runtimes have, whoever watches
 * @param rows the busiest first, each followed by its labels and instances
 * @param idle how many more are counted, but have had no event since the watch began
 * @param off how many more are not counted
 */
public record LiveFrame(
    Origin origin, long watchedNanos, List<String> ownMasks, List<Row> rows, int idle, int off) {

  /**
   * A row, or a part of one.
   *
   * @param reading what was recorded in the interval, which took {@code nanos}
   * @param total its count since the watch began
   * @param partial whether it was off for some of the interval
   */
  public record Row(
      String name, RowSpec spec, Reading reading, long nanos, long total, boolean partial) {
    /** Converts an amount of this interval to a rate per second. */
    public double perSecond(double amount) {
      return amount * 1e9 / (double) Math.max(nanos, 1);
    }
  }
}
