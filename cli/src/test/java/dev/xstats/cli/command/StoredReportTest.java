package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every release must open what earlier ones wrote, so the stored file is never changed. */
class StoredReportTest {
  private static final Path VERSION_1 = Path.of("src/test/resources/report-version-1.json");

  @TempDir Path folder;

  @Test
  void summaryReadsEveryKindOfRow() {
    assertThat(Run.xstats("summary", VERSION_1).rows())
        .containsAtLeast(
            "Ranks: 1 of 2",
            "Run time: 146.878 ms",
            "REQUEST[WRITE] count 4",
            "sum (bytes) 22000",
            "each min 100, mean 1100, p50 807, p90 2399, p99 3000, p99.9 3000, max 3000",
            "sum (bytes) -16",
            "time 6.000 us",
            "LOOKUP count 1600",
            "time ~9.721 ms",
            "BUFFER current (bytes) 2",
            "peak (bytes) 193",
            "POLL not counted: masked off",
            "Total levels current 5",
            "Total puts count 22",
            "each success rate 50.000%",
            "Table dev.xstats.it.programs.EveryKind, instance eth0 {zone=a}",
            "PUT count 20")
        .inOrder();
    assertThat(Run.xstats("summary", "--format=json", "--rows=LOOKUP", VERSION_1).out())
        .contains(
            "\"time\": {\"total\": 9721160, \"ranks\": 1, \"min\": 9721160, \"mean\": 9721160,"
                + " \"max\": 9721160, \"maxRank\": 1, \"imbalancePercent\": 0},"
                + " \"each\": {\"min\": 70, \"mean\": 6075.725, \"max\": 1193500}}\n");
  }

  @Test
  void envAndDiffReadItToo() {
    assertThat(Run.xstats("env", VERSION_1).rows())
        .containsAtLeast("Task 1- 1:Job ID: 4711", "Task 1- 1:Plugin: NOT SET");
    assertThat(Run.xstats("diff", VERSION_1, VERSION_1).out()).isEqualTo("No figure changed.\n");
  }

  @Test
  void aRankWithNoSampleDoesNotPullTheEstimateDown() throws IOException {
    String unsampled =
        Files.readString(VERSION_1)
            .replace("\"rank\": 1", "\"rank\": 0")
            .replaceFirst(
                "\"timed\": [^}]*", "\"timed\": 0, \"drawn\": 0, \"drawnSum\": 0, \"timedSum\": 0");
    Path other = Reports.write(folder.resolve("s.json"), unsampled);
    assertThat(Run.xstats("summary", VERSION_1, other).out()).containsMatch("time +~19.442 ms ");
  }

  @Test
  void aTableOfASecondClassLoaderIsListedApart() throws IOException {
    String twice =
        Files.readString(VERSION_1).replaceFirst("(?s)(\"tables\": \\[)(.*)(\n  ],)", "$1$2,$2$3");
    assertThat(Run.xstats("summary", Reports.write(folder.resolve("s.json"), twice)).rows())
        .containsAtLeast(
            "Table dev.xstats.it.programs.EveryKind", "Table dev.xstats.it.programs.EveryKind#2");
    assertThat(Run.xstats("summary", "--rows=EveryKind.LOOKUP", folder.resolve("s.json")).rows())
        .contains("Table dev.xstats.it.programs.EveryKind#2");
  }

  @Test
  void onlyWhatNoRunLeavesIsNamedAsPassedOver() throws IOException {
    Files.copy(VERSION_1, folder.resolve("stats.json"));
    for (String name : new String[] {"profile.0.0.0", "report.html", "notes.txt"}) {
      Files.writeString(folder.resolve(name), "text");
    }

    assertThat(Run.xstats("summary", folder).err()).contains("as not JSON reports: notes.txt\n");
  }

  @Test
  void aTableThatTheOldRunNeverLoadedRoseFromZero() throws IOException {
    String none =
        Files.readString(VERSION_1).replaceFirst("(?s)(\"tables\": \\[).*(\\n  ],)", "$1$2");
    Run run =
        Run.xstats(
            "diff", "--fail-above=5%", Reports.write(folder.resolve("s.json"), none), VERSION_1);

    assertThat(run.out()).containsMatch("LOOKUP +count +0 +1600 .*FAIL");
  }
}
