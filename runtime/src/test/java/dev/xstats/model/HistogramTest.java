package dev.xstats.model;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HistogramTest {
  private static Histogram of(long... values) {
    Map<Integer, Long> counts = new HashMap<>();
    for (long value : values) {
      counts.merge(Buckets.indexOf(value), 1L, Long::sum);
    }
    return Histogram.of(counts);
  }

  /** Stored reports hold these indexes. */
  @ParameterizedTest
  @CsvSource({
    "0, 0",
    "63, 63",
    "64, 64",
    "65, 64",
    "127, 95",
    "128, 96",
    "1000003, 509",
    "-1, -1",
    "-64, -64",
    "-66, -65",
    "9223372036854775807, 1887",
    "-9223372036854775808, -1888"
  })
  void theLayoutIsFixed(long value, int index) {
    assertEquals(index, Buckets.indexOf(value));
  }

  @Test
  void bucketsTileEveryLongAndTheirMiddlesAreWithinOnePartIn64() {
    long next = Long.MIN_VALUE;
    for (int index = Buckets.FIRST; index <= Buckets.LAST; index++) {
      assertEquals(next, Buckets.lowest(index));
      for (long end : new long[] {Buckets.lowest(index), Buckets.highest(index)}) {
        assertEquals(index, Buckets.indexOf(end));
        assertTrue(end != (int) end || Buckets.indexOfInt((int) end) == index);
        assertTrue(Math.abs(Buckets.middle(index) - end) <= Math.abs(end / 64));
      }
      next = Buckets.highest(index) + 1;
    }
    assertEquals(Long.MAX_VALUE, next - 1);
  }

  @Test
  void aRankIsComputedInDecimal() {
    Histogram oneOutlier = Histogram.of(Map.of(1, 999L, 50, 1L));
    assertEquals(1, oneOutlier.percentile(99.9, 1, 50));
    assertEquals(50, oneOutlier.percentile(99.91, 1, 50));
  }

  @Test
  void knownExtremesBoundThePercentiles() {
    Histogram same = of(1_000_003, 1_000_003, 1_000_003);
    assertEquals(1_000_003, same.percentile(50, 1_000_003, 1_000_003));
    assertEquals(Buckets.middle(509), same.percentile(50, 1, 0));
    assertEquals(0, Histogram.EMPTY.percentile(50, 1, 0));
  }

  @Test
  void minusUndoesPlusAndLeavesNoEmptyBucket() {
    Histogram first = of(LongStream.range(-500, 500).toArray());
    Histogram second = of(7, 7, 1 << 20);
    assertEquals(Map.of(7, 2L, 512, 1L), first.plus(second).minus(first).buckets());
    assertEquals(first, Histogram.of(first.buckets()));
  }

  @ParameterizedTest
  @ValueSource(doubles = {-0.1, 100.1, Double.NaN})
  void aPercentOutOfRangeIsRefused(double percent) {
    assertThrows(IllegalArgumentException.class, () -> of(1).percentile(percent, 1, 1));
  }

  @Test
  void aBucketThatCannotBeIsRefused() {
    assertEquals(
        "bucket 1888 is not from -1888 to 1887",
        assertThrows(IllegalArgumentException.class, () -> Histogram.of(Map.of(1888, 1L)))
            .getMessage());
    assertEquals(
        "bucket 3 has the count -1",
        assertThrows(IllegalArgumentException.class, () -> Histogram.of(Map.of(3, -1L)))
            .getMessage());
  }
}
