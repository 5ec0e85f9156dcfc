package dev.xstats.stats;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.model.Reading;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import dev.xstats.model.TableSpec;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GaugeTest {
  private final Gauge table = new Gauge("Test.G", 2, true);

  private static List<Long> figures(Reading reading) {
    return List.of(reading.current(), reading.max());
  }

  @Test
  void aTotalsMarkIsTheMostThatItsPartsHeldAtOnce() {
    Gauge instance = Gauge.forInstance(Map.of(0, table)).get(0);
    table.add(0, 10);
    table.add(0, -10);
    instance.add(1, 7);
    instance.set(0, 5);
    instance.set(1, 1);
    table.set(0, 2);
    assertThat(figures(table.read().total())).isEqualTo(List.of(8L, 12L));
    assertThat(figures(table.read().parts().get(0))).isEqualTo(List.of(7L, 10L));
    assertThat(figures(instance.read().total())).isEqualTo(List.of(6L, 12L));
  }

  @Test
  void aLevelNeverWrapsAndComesBack() {
    table.set(0, Long.MIN_VALUE);
    table.set(0, Long.MAX_VALUE);
    table.add(0, 5);
    assertThat(figures(table.read().total())).isEqualTo(List.of(Long.MAX_VALUE, Long.MAX_VALUE));
    assertThat(table.read().total().saturated()).isTrue();
    table.add(0, -Long.MAX_VALUE);
    assertThat(table.read().total().current()).isEqualTo(5);
    assertThat(table.read().total().saturated()).isFalse();
  }

  @Test
  void racingDeltasCancel() {
    IntStream.range(0, 200_000)
        .parallel()
        .forEach(
            i -> {
              table.add(i % 2, 3);
              table.add(i % 2, -3);
            });
    assertThat(table.read().total().current()).isEqualTo(0);
    assertThat(table.read().total().max()).isAtLeast(3);
  }

  @Test
  void aWovenCallThatHadNoStackLeftAtItsExitIsNoLongerInFlight() {
    RowSpec row = new RowSpec("G", StatKind.GAUGE, 'H', "val", true);
    Gauge gauge = new Gauge("Test.G", 1, false);
    int[] unstopped = {0};
    LiveTable live =
        new LiveTable(
            new TableSpec("Test", List.of(row), List.of(), Map.of()),
            Map.of(),
            Map.of(0, gauge),
            unstopped);
    gauge.add(0, 2);
    unstopped[0]++;
    live.read();
    assertThat(figures(live.read(0, false).period())).isEqualTo(List.of(1L, 2L));
  }
}
