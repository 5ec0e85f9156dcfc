package dev.xstats.stats;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.stats.TestTable.VALUE;

import dev.xstats.config.Mask;
import dev.xstats.metrics.Metrics;
import dev.xstats.model.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The program's periods and the bridges' recent past, which share one pair of extremes. */
class RecentMaximumTest {
  private final TestTable table = new TestTable(64);
  private final TableRegistry registry = new TableRegistry(Mask.ALL);
  private long seconds;
  private final Metrics metrics =
      new Metrics(registry, List.of(), () -> TimeUnit.SECONDS.toNanos(seconds));

  @BeforeEach
  void load() {
    registry.add(table.live, true);
  }

  private double maxAt(long second) {
    seconds = second;
    return metrics.samples().stream()
        .filter(sample -> sample.series().family().name().equals("xstats.test.v.max"))
        .mapToDouble(sample -> sample.value())
        .max()
        .orElseThrow();
  }

  @Test
  void aPeakLastsFromOneToTwoMinutes() {
    table.record(900);
    assertThat(maxAt(59)).isEqualTo(900);
    assertThat(maxAt(60)).isEqualTo(900);
    table.record(-5);
    assertThat(maxAt(119)).isEqualTo(900);
    assertThat(maxAt(120)).isEqualTo(-5);
    assertThat(maxAt(180)).isEqualTo(0);
    assertThat(table.read(VALUE).max()).isEqualTo(900);
  }

  @Test
  void aRareScrapeMissesNoPeak() {
    table.record(900);
    assertThat(maxAt(3600)).isEqualTo(900);
    table.record(7);
    assertThat(maxAt(7200)).isEqualTo(7);
  }

  @Test
  void aClosedInstanceLeavesItsPeakToBoth() {
    Instances.Handle handle = table.live.open("a", new TreeMap<>(), this);
    TestTable.TestCell cell = table.cellIn(handle.instance().store());
    cell.add(cell.state, 900);
    assertThat(maxAt(60)).isEqualTo(900);
    table.live.close(handle);
    assertThat(maxAt(61)).isEqualTo(900);
    assertThat(maxAt(120)).isEqualTo(0);
    assertThat(table.readAndReset(VALUE).max()).isEqualTo(900);
    assertThat(table.read(VALUE).hasExtremes()).isFalse();
  }

  @Test
  void neitherSideSeesTheOthersCuts() {
    Random random = new Random(9);
    LongSummaryStatistics period = new LongSummaryStatistics();
    List<Long> recent = new ArrayList<>();
    int lastTurn = 0;
    for (int step = 0; step < 5000; step++) {
      int choice = random.nextInt(6);
      if (choice < 2) {
        long value = random.nextLong(-1000, 1000);
        table.record(value);
        period.accept(value);
        recent.add(value);
      } else if (choice < 4) {
        Reading read = choice == 2 ? table.read(VALUE) : table.readAndReset(VALUE);
        assertThat(List.of(read.count(), read.lowest(), read.highest()))
            .isEqualTo(List.of(period.getCount(), period.getMin(), period.getMax()));
        period = choice == 2 ? period : new LongSummaryStatistics();
      } else {
        if (choice == 5) {
          recent.subList(0, lastTurn).clear();
          lastTurn = recent.size();
        }
        assertThat(table.live.readShares(choice == 5).rest().get(VALUE).period().highest())
            .isEqualTo(recent.stream().max(Long::compare).orElse(Long.MIN_VALUE));
      }
    }
  }

  @Test
  void aReadingVisitsACellOnce() {
    table.record(1);
    maxAt(1);
    maxAt(60);
    assertThat(table.cell().readings).isEqualTo(2);
  }
}
