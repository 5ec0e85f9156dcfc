package dev.xstats.metrics;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.model.StatKind.INT_VAL;
import static dev.xstats.model.StatKind.TIME_VAL;

import dev.xstats.model.Buckets;
import dev.xstats.model.Histogram;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BoundsTest {
  private static long bound(int position) {
    return Long.parseLong(Bounds.text(INT_VAL, position));
  }

  private static Histogram only(long value) {
    return Histogram.of(Map.of(Buckets.indexOf(value), 1L));
  }

  @Test
  void aValueIsCountedExactlyByEachBound() {
    for (int position = 0; position < Bounds.LAST; position++) {
      assertThat(Bounds.cumulate(only(bound(position)))[position]).isEqualTo(1);
      assertThat(Bounds.cumulate(only(bound(position) + 1))[position]).isEqualTo(0);
    }
    assertThat(Bounds.cumulate(only(Long.MAX_VALUE))[Bounds.LAST]).isEqualTo(1);
    assertThat(Bounds.cumulate(only(Long.MIN_VALUE))[0]).isEqualTo(1);
  }

  /** Prometheus answers with some point between the two bounds round the true value. */
  @Test
  void anyPointOfABucketIsWithinAFifthOrOneOfItsValues() {
    for (int position = 1; position < Bounds.LAST; position++) {
      long below = bound(position - 1);
      long top = bound(position);
      assertThat((double) (top - below)).isAtMost(Math.max(1, Math.abs(top) / 5.0));
      assertThat((double) (top - below - 1)).isAtMost(Math.abs(below + 1) / 5.0);
    }
  }

  @Test
  void theBoundsNeverChange() {
    assertThat(Bounds.LAST + 1 - Bounds.first(INT_VAL, Histogram.EMPTY)).isEqualTo(158);
    assertThat(Bounds.LAST + 1 - Bounds.first(TIME_VAL, only(5))).isEqualTo(142);
    assertThat(Bounds.text(TIME_VAL, Bounds.first(TIME_VAL, only(5)))).isEqualTo("0.000000031");
    assertThat(Bounds.text(TIME_VAL, Bounds.LAST - 1)).isEqualTo("1099.511627775");
    assertThat(Bounds.text(TIME_VAL, Bounds.LAST)).isEqualTo("+Inf");
  }

  @Test
  void negativeBoundsStartBelowTheLeastValue() {
    assertThat(bound(Bounds.first(INT_VAL, only(-900)))).isEqualTo(-1025);
    assertThat(Bounds.first(INT_VAL, only(Long.MIN_VALUE))).isEqualTo(0);
  }
}
