package dev.xstats.config;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.model.SettingValue;
import dev.xstats.model.SettingValue.Source;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private final List<String> warnings = new ArrayList<>();

  private Settings read(String... variables) {
    Map<String, String> environment = new HashMap<>();
    for (String variable : variables) {
      String[] pair = variable.split("=", 2);
      environment.put(pair[0], pair[1]);
    }
    return Settings.read(environment, Map.of(), warnings::add);
  }

  @Test
  void everythingIsOffByDefault() {
    Settings settings = read("XSTATS_STATSFILE=", "PATH=/bin");
    assertThat(settings.statsFiles()).isEmpty();
    assertThat(settings.statsMask().toString()).isEqualTo("none");
    assertThat(settings.job()).isEqualTo(new Job(0, 1));
    assertThat(warnings).isEmpty();
  }

  @Test
  void theDefaultsThatAreShownAreTheOnesInForce() {
    Settings defaults = read();
    Settings typed =
        read(defaults.shown().stream().map(s -> s.name() + "=" + s.value()).toArray(String[]::new));
    assertThat(warnings).isEmpty();
    assertThat(typed.toString().replace("ENVIRONMENT", "DEFAULT"))
        .isEqualTo(defaults.toString().replace("mask=Optional.empty", "mask=Optional[none]"));
  }

  @Test
  void eachValueSaysWhereItCameFrom() {
    Settings settings =
        Settings.read(
            Map.of("XSTATS_STATSFILE", "a", "XSTATS_OVERFLOW", "bad", "PMIX_RANK", "2"),
            Map.of("xstats.buffersize", "64k"),
            warnings::add);
    assertThat(settings.shown())
        .containsAtLeast(
            new SettingValue("XSTATS_STATSFILE", "a", Source.ENVIRONMENT),
            new SettingValue("XSTATS_STATSMASK", "all", Source.DEFAULT),
            new SettingValue("XSTATS_BUFFERSIZE", "64k", Source.PROPERTY),
            new SettingValue("XSTATS_OVERFLOW", "wait", Source.DEFAULT),
            new SettingValue("XSTATS_RANK", "2", Source.LAUNCHER),
            new SettingValue("XSTATS_SIZE", "3", Source.DEFAULT));
  }

  @Test
  void aFileSwitchesEveryCategoryOn() {
    Settings settings = read("XSTATS_STATSFILE= a.txt, stdout ,");
    assertThat(settings.statsFiles()).containsExactly("a.txt", "stdout").inOrder();
    assertThat(settings.statsMask().toString()).isEqualTo("all");
  }

  @Test
  void aTimelineSwitchesOnTheTraceAndTheProfileButNotTheStatistics() {
    Settings settings = read("XSTATS_TIMELINEFILE=t.pftrace");
    assertThat(settings.profile().mask().toString()).isEqualTo("all");
    assertThat(settings.statsMask().toString()).isEqualTo("none");
    assertThat(settings.shown())
        .contains(new SettingValue("XSTATS_TRACEMASK", "all", Source.DEFAULT));
  }

  @Test
  void aRingIsPartOfTheBufferSize() {
    TraceSettings trace =
        read("XSTATS_TIMELINEFILE=t", "XSTATS_TIMELINEMODE=RING", "XSTATS_BUFFERSIZE=1M").trace();
    assertThat(trace.timeline().orElseThrow().ringBytes()).isEqualTo(768 << 10);
    assertThat(trace.bufferBytes()).isEqualTo(256 << 10);
  }

  @Test
  void aPropertyWinsEvenWhenEmpty() {
    Settings settings =
        Settings.read(
            Map.of("XSTATS_STATSMASK", "G", "XSTATS_STATSFILE", "a.txt"),
            Map.of("xstats.statsMask", "P", "xstats.statsfile", ""),
            warnings::add);
    assertThat(settings.statsMask().toString()).isEqualTo("P");
    assertThat(settings.statsFiles()).isEmpty();
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          XSTATS_STATSMASK=G7       | a complement
          XSTATS_STATSPERIOD=10     | with a unit
          XSTATS_STATSPERIOD=0.1ms  | from 1ms
          XSTATS_STATSPERIOD=999999h| to a year
          XSTATS_STATSNODES=5-2     | 0,2-5
          XSTATS_STATSNODES=a       | 0,2-5
          XSTATS_RANK=-1            | whole number from 0
          XSTATS_RANK=99999999999   | whole number from 0
          XSTATS_SIZE=0             | whole number from 1
          XSTATS_TRACEMASK=^^       | a complement
          XSTATS_TRACENODES=-1      | 0,2-5
          XSTATS_TRACEFLUSH=2       | yes
          XSTATS_BUFFERSIZE=1k      | from 16k
          XSTATS_BUFFERSIZE=64M55   | 64k
          XSTATS_BUFFERSIZE=9999999G| to 1024G
          XSTATS_OVERFLOW=block     | wait or drop
          XSTATS_TIMELINEFILE=stdout| name a file
          XSTATS_TIMELINEFILE=t.JSON| --to json
          XSTATS_TIMELINEMODE=loop  | stream or ring
          XSTATS_TIMELINEMODE=ring  | XSTATS_TIMELINEFILE
          XSTATS_EXITHOOK=maybe     | yes
          XSTATS_STATFILE=x         | XSTATS_STATSFILE
          """)
  void aBadSettingGivesOneWarningAndItsDefault(String variable, String allowed) {
    Settings settings = read("XSTATS_STATSFILE=a.txt", variable);
    assertThat(warnings).hasSize(1);
    assertThat(warnings.get(0)).startsWith(variable.substring(0, variable.indexOf('=')));
    assertThat(warnings.get(0)).contains(allowed);
    assertThat(settings).isEqualTo(read("XSTATS_STATSFILE=a.txt"));
  }

  @ParameterizedTest
  @CsvSource({"64k, 65536", "+2MB, 2097152", "1g, 1073741824", "1.5 MiB, 1572864", "20000, 20000"})
  void readsSizes(String text, long bytes) {
    assertThat(read("XSTATS_BUFFERSIZE=" + text).trace().bufferBytes()).isEqualTo(bytes);
  }

  @Test
  void aPeriodWithNoFileSaysWhatIsMissing() {
    assertThat(read("XSTATS_STATSPERIOD=1s").statsPeriod()).isEqualTo(Duration.ZERO);
    assertThat(warnings.get(0)).contains("XSTATS_STATSFILE");
  }

  @ParameterizedTest
  @CsvSource({"500ms, 500", "10S, 10000", "1.5 s, 1500", "2m, 120000", "1h, 3600000", "off, 0"})
  void readsPeriods(String text, long millis) {
    Settings settings = read("XSTATS_STATSFILE=a.txt", "XSTATS_STATSPERIOD=" + text);
    assertThat(settings.statsPeriod().toMillis()).isEqualTo(millis);
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "'0,2-5', 1, false",
    "'0, 2 - 5', 5, true",
    "'0 2', 2, true",
    "*, 9, true",
    "'0,2-5', 6, false"
  })
  void filtersRanks(String nodes, int rank, boolean writes) {
    assertThat(
            read("XSTATS_STATSNODES=" + nodes, "XSTATS_RANK=" + rank, "XSTATS_STATSFILE=a")
                .hasFiles())
        .isEqualTo(writes);
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "OMPI_COMM_WORLD_RANK=2 OMPI_COMM_WORLD_SIZE=4 SLURM_PROCID=0 SLURM_NTASKS=1, 2, 4",
    "PMI_RANK=1 PMI_SIZE=3, 1, 3",
    "PMIX_RANK=5, 5, 6",
    "PMIX_RANK=0 SLURM_NTASKS=8, 0, 8",
    "SLURM_PROCID=3 SLURM_NTASKS=8, 3, 8",
    "SLURM_PROCID=0 SLURM_NTASKS=8, 0, 1",
    "SLURM_PROCID=0 SLURM_NTASKS=8 SLURM_STEP_ID=0, 0, 8",
    "SLURM_PROCID=3 SLURM_NTASKS=8 XSTATS_RANK=1 XSTATS_SIZE=2, 1, 2",
    "PMI_RANK=junk, 0, 1"
  })
  void findsTheRankFromTheLauncher(String variables, int rank, int size) {
    assertThat(read(variables.split(" ")).job()).isEqualTo(new Job(rank, size));
    assertThat(warnings).isEmpty();
  }
}
