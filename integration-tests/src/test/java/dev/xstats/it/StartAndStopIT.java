package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.xstats.XStats;
import dev.xstats.it.programs.Overlapping;
import dev.xstats.it.programs.Recordings;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.PerfettoTrace;
import dev.xstats.it.support.Profiles;
import dev.xstats.it.support.Project;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Recordings that start and stop while probes run. */
@Execution(ExecutionMode.CONCURRENT)
class StartAndStopIT {
  private static final int ROUNDS = 4;

  @ParameterizedTest
  @CsvSource({"off, false", "whole.txt, true"})
  void eachHasItsOwnEventsAndWholeFiles(
      String ofSettings, String stillTraces, @TempDir Path folder) {
    String out =
        Built.program(folder, Recordings.class, "" + ROUNDS)
            .env("XSTATS_TRACEFILE", ofSettings)
            .run()
            .quietOut();

    assertThat(out.lines().toList()).containsExactly("true", stillTraces).inOrder();
    Project project = new Project(folder);
    for (int round = 0; round < ROUNDS; round++) {
      assertThat(messages(project.read(round + "/trace.txt")))
          .isEqualTo(Collections.nCopies(round + 1, "inside " + round));
      assertThat(project.read(round + "/stats.json")).contains("\"final\": true");
      assertThat(String.join("", project.contents(round + "/profile").values()))
          .contains("\"round\" " + (round + 1) + " ");
      PerfettoTrace timeline = PerfettoTrace.whole(folder.resolve(round + "/run.pftrace"));
      assertThat(timeline.named("round")).hasSize(round + 1);
      assertThat(timeline.named("busy").size()).isAtLeast(99);
      assertThat(timeline.tracks().stream().map(PerfettoTrace.Track::name)).contains("busy thread");
    }
    assertThat(project.read("reused.txt").split("Statistical Summary", -1)).hasLength(2);
    if (!ofSettings.equals("off")) {
      assertThat(messages(project.read(ofSettings))).hasSize(ROUNDS + ROUNDS * (ROUNDS + 1) / 2);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void recordingsThatOverlapEachCoverTheirOwnPeriod(boolean besideSettings, @TempDir Path folder) {
    Command program = Built.program(folder, Overlapping.class);
    if (besideSettings) {
      program.env("XSTATS_PROFILEDIR", "whole").env("XSTATS_TIMELINEFILE", "whole/run.pftrace");
    }

    assertThat(program.run().quietOut()).isEqualTo("0 " + besideSettings + "\n");

    Project project = new Project(folder);
    assertThat(project.read("first/stats.txt")).containsMatch("SIZE: +6 .*/2/4/20\n");
    assertThat(project.read("second/stats.txt")).containsMatch("SIZE: +12 .*/4/8/80\n");
    Map<String, Integer> steps = Map.of("first", 6, "second", 12, "whole", 31);
    for (String name : besideSettings ? steps.keySet() : Set.of("first", "second")) {
      assertThat(Profiles.calls(folder.resolve(name), "step")).isEqualTo(steps.get(name));
      assertThat(PerfettoTrace.whole(folder.resolve(name + "/run.pftrace")).named("step"))
          .hasSize(steps.get(name));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "profildir, out, profildir is not a setting; the settings are statsfile",
    "profiletick, 1ns, profiletick=1ns is wrong",
    "clock, fast, set XSTATS_CLOCK"
  })
  void aBadSettingIsRefused(String name, String value, String message) {
    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> XStats.startRecording(Map.of(name, value))))
        .hasMessageThat()
        .contains(message);
  }

  private static List<String> messages(String trace) {
    return trace
        .lines()
        .filter(line -> line.contains("(H) "))
        .map(line -> line.split("\\(H\\) ", 2)[1])
        .toList();
  }
}
