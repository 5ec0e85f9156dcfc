package dev.xstats.metrics;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.model.RowOptions;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import dev.xstats.model.TableSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetricNamesTest {
  private static String name(String table, String row, StatKind kind, String unit, Figure figure) {
    RowOptions options = new RowOptions(unit, false, 1, "", List.of());
    return MetricNames.family(
            new TableSpec(table, List.of(), List.of(), Map.of()),
            new RowSpec(row, kind, 'H', "", true, false, options),
            figure)
        .name();
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          a.Net,        AM_REQUEST, COUNTER,  '',     COUNT,   xstats.net.am.request.count
          a.Net,        SENT,       COUNTER,  bytes,  COUNT,   xstats.net.sent.count.bytes
          a.Net,        PUT,        INT_VAL,  bytes,  COUNT,   xstats.net.put.count
          a.Net,        PUT,        INT_VAL,  MiB/s,  SUMMED,  xstats.net.put.summed.mib.per.s
          a.Net,        WAIT,       TIME_VAL, '',     TIME,    xstats.net.wait.time.seconds
          a.Net,        WAIT,       TIME_VAL, '',     BUCKETS, xstats.net.wait.buckets
          a.HTTP2Pool,  inUse,      GAUGE,    %,      PEAK,    xstats.http2.pool.in.use.peak
          a.B.IOStats,  _É$,        GAUGE,    total,  CURRENT, xstats.io.stats.u00c9.current
          """)
  void namesAreFixed(
      String table, String row, StatKind kind, String unit, Figure figure, String expected) {
    assertThat(name(table, row, kind, unit, figure)).isEqualTo(expected);
  }

  @Test
  void noRowOrUnitGivesOneNameTwoFigures() {
    List<String> words =
        List.of("", "count", "max", "time", "summed", "peak", "current", "total", "seconds");
    Map<String, Figure> figures = new HashMap<>();
    for (StatKind kind : StatKind.values()) {
      for (Figure figure : Figure.of(kind)) {
        for (String ending : words) {
          for (String unit : words) {
            String name = name("T", "PUT_" + ending, kind, unit, figure);
            assertThat(figures.computeIfAbsent(name, key -> figure)).isEqualTo(figure);
            assertThat(name).doesNotMatch(".*\\.total");
          }
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "zone, zone",
    "dataCenter, data_center",
    "__name__, name",
    "job, tag_job",
    "op, tag_op",
    "3, tag_3",
    "'', tag"
  })
  void aTagGetsAFreeKey(String tag, String key) {
    assertThat(MetricNames.tagKey(tag, Set.of("op"))).isEqualTo(key);
  }
}
