package dev.xstats.cli.render;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleToLongFunction;

/** The points of a percentile plot. */
final class PageCurves {
  private static final int POINTS_IN_A_DECADE = 10;

  private PageCurves() {}

  /**
   * Point {@code i} is the value that one in 10^(i/10) exceeds, so the tail gets most of the
   * points. The first is the least value, and the last the greatest.
   */
  static List<Long> of(long count, DoubleToLongFunction percentile) {
    List<Long> points = new ArrayList<>();
    for (int i = 0; i < POINTS_IN_A_DECADE * Math.log10((double) count); i++) {
      points.add(percentile.applyAsLong(100 - 100 / Math.pow(10, (double) i / POINTS_IN_A_DECADE)));
    }
    points.add(percentile.applyAsLong(100));
    return points;
  }
}
