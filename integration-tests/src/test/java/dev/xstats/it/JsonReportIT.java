package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.programs.Awkward;
import dev.xstats.it.programs.Ending;
import dev.xstats.it.programs.EveryKind;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import dev.xstats.it.support.ReportSchema;
import dev.xstats.it.support.Xstats;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tools.jackson.databind.JsonNode;

/** JSON reports of real JVMs, and what the command line makes of them. */
@Execution(ExecutionMode.CONCURRENT)
class JsonReportIT {
  @TempDir Path folder;

  private JsonNode report(String name) {
    return ReportSchema.check(new Project(folder).read(name));
  }

  private Command everyKind(String... arguments) {
    return Built.program(folder, EveryKind.class, arguments).env("XSTATS_STATSMASK", "^X");
  }

  private Command ending(String how) {
    return Built.program(folder, Ending.class, how).env("XSTATS_STATSFILE", "stats.json");
  }

  private static long hits(JsonNode report) {
    return report.at("/tables/0/rows/0/count").asLong(0);
  }

  /** What is the same whichever ranks recorded it: not the spread, a sample, or a gauge. */
  private List<String> totals(String input) {
    return Xstats.run(
            "summary",
            "--format=csv",
            "--ignore=LOOKUP,BUFFER,POOL,Total levels",
            folder.resolve(input))
        .quietOut()
        .lines()
        .map(line -> line.replaceFirst("(\"no\"),\\d+,([^,]*)(,[^,]*){5}", "$1,$2"))
        .toList();
  }

  @Test
  void ranksMergeToWhatOneProcessRecordsForEveryKindOfRow() {
    for (int rank = 0; rank < 2; rank++) {
      everyKind(rank == 0 ? "1" : "3")
          .env("XSTATS_STATSFILE", "job/s.json")
          .env("PMI_RANK", rank)
          .env("PMI_SIZE", 2)
          .run()
          .quietOut();
      assertThat(report("job/s." + rank + ".json").get("rank").asInt()).isEqualTo(rank);
    }
    everyKind("1", "3", "one.json").run().quietOut();
    assertThat(report("one.json").get("library").asString()).isEqualTo(Built.VERSION);
    assertThat(totals("job")).isEqualTo(totals("one.json"));

    String summary = Xstats.run("summary", folder.resolve("job")).quietOut();
    assertThat(Xstats.cells(summary))
        .containsAtLeast(
            "REQUEST count 8 3 4 5 1 25.0%",
            "REQUEST[READ] count 4 1 2 3 1 50.0%",
            "sum (bytes) 22000 5500 11000 16500 1 50.0%",
            "time 6.000 us 1.500 us 3.000 us 4.500 us 1 50.0%",
            "LOOKUP count 1600 800 800 800 - 0.0%",
            "BUFFER current (bytes) 2 1 1 1 - 0.0%",
            "peak (bytes) 192 64 128 192 1 50.0%",
            "POOL current 6 3 3 3 - 0.0%",
            "POLL not counted: masked off",
            "sum (bytes) 21984 5492 10992 16492 1 50.0%",
            "each success rate 50.000%",
            "Table dev.xstats.it.programs.EveryKind, instance eth0 {zone=a}",
            "REQUEST[WRITE] count 4 2 2 2 - 0.0%")
        .inOrder();
    assertThat(summary).containsMatch("LOOKUP .*\n +time +~\\d.*\n.*\\(sampled\\)\n");
    assertThat(Xstats.run("env", folder.resolve("job")).quietOut())
        .contains(
            """
            Task     0-   1:Eager limit: 4096
            Task     0-   1:Peers: [1, 2]
            Task     0-   1:Verbose: NO
            Task     0-   1:Plugin: NOT SET
            """);
  }

  @Test
  void theCatalogueHasEveryKindOfRow() {
    Path generated = Built.TEST_CLASSES.resolve("dev/xstats/it/programs/EveryKindStats.class");
    assertThat(Xstats.run("catalog", generated).quietOut().lines().toList())
        .containsAtLeast(
            "This table has instances.",
            "| REQUEST | counter | A | cnt | by Verb: READ, WRITE |",
            "| PUT | value | P (puts) | sz | in bytes; percentiles |",
            "| LOOKUP | time | S | time | times 1 call in 8 |",
            "| BUFFER | gauge | B | val | in bytes |",
            "| Total levels | gauge | B |  |  |")
        .inOrder();
  }

  @Test
  void theSchemaTakesTheStoredReportAndRefusesBrokenOnes() {
    String stored = new Project(Built.ROOT).read("cli/src/test/resources/report-version-1.json");
    ReportSchema.check(stored);
    for (String member : List.of("rank", "sum", "timedSum", "current", "labels", "coverage")) {
      assertThat(ReportSchema.faultsOf(stored.replace('"' + member + '"', "\"x\""))).isNotEmpty();
    }
  }

  @Test
  void eachPeriodLeavesAWholeReportAndAKilledRunSaysSo() {
    Set<Long> seen = new HashSet<>();
    ending("signal")
        .env("XSTATS_STATSPERIOD", "1ms")
        .run(
            process -> {
              while (process.isAlive() && seen.size() < 20) {
                if (Files.exists(folder.resolve("ready"))) {
                  JsonNode report = report("stats.json");
                  if (hits(report) == 7) {
                    seen.add(report.get("runNanos").asLong());
                  }
                }
              }
              process.destroyForcibly();
            });
    assertThat(seen).hasSize(20);
    assertThat(report("stats.json").get("final").asBoolean()).isFalse();
    assertThat(Xstats.run("summary", folder).out()).contains("Unfinished ranks: 0\n");

    ending("dump-and-reset").run().quietOut();
    JsonNode last = report("stats.json");
    assertThat(last.get("final").asBoolean()).isTrue();
    assertThat(hits(last)).isEqualTo(1);
    assertThat(last.get("periodNanos").asLong()).isLessThan(last.get("runNanos").asLong());
  }

  @Test
  void aChildJvmGetsAnotherFile() {
    String warning = ending("child").run().succeeded().onlyWarning();
    assertThat(hits(report(warning.substring(warning.lastIndexOf(' ') + 1)))).isEqualTo(7);
    assertThat(hits(report("stats.json"))).isEqualTo(8);
  }

  @Test
  void awkwardTextStaysTextInEveryLocale() {
    Set<String> tables = new HashSet<>();
    for (String locale : List.of("en-US", "de-DE", "ar-EG", "tr-TR")) {
      List<String> options =
          List.of(
              "-Duser.language=" + locale.substring(0, 2), "-Duser.country=" + locale.substring(3));
      Built.program(folder, Awkward.class, options.toArray(String[]::new))
          .env("XSTATS_STATSFILE", "stats.json")
          .env("LC_ALL", "C")
          .run()
          .quietOut();
      assertThat(report("stats.json").at("/tables/0/rows/0/description").asString())
          .isEqualTo("=a, \"b\" $L %s */ é");
      tables.add(
          new Project(folder)
              .run("java", options, "-jar", Built.CLI, "summary", "--format=csv", "stats.json")
              .quietOut());
    }
    assertThat(tables).hasSize(1);
    assertThat(tables.iterator().next()).contains(",\"I\",\"'=a, \"\"b\"\" $L %s */ é\",");
  }

  @Test
  void printenvShowsEverySettingAndItsSourceOnStderr() {
    Outcome outcome =
        everyKind("-Dxstats.buffersize=64k")
            .env("XSTATS_PRINTENV", "Yes")
            .env("SLURM_PROCID", 2)
            .run()
            .succeeded();
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err().lines().toList())
        .containsAtLeast(
            "2> XSTATS_STATSFILE = off (default)",
            "2> XSTATS_STATSMASK = ^X (environment)",
            "2> XSTATS_BUFFERSIZE = 64k (property)",
            "2> XSTATS_RANK = 2 (launcher)",
            "2> Eager limit = 4096 (program)",
            "2> Plugin = NOT SET (program)")
        .inOrder();
    assertThat(outcome.err().lines().toList()).containsNoDuplicates();
  }
}
