package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.programs.Blocking;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Neither a stream, a lock, a sink nor the heap can make XStats stop the program. */
@Execution(ExecutionMode.CONCURRENT)
class BlockingIT {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "stream-held-at-first-use -Dxstats.statsfile=stderr",
    "stream-held-at-first-use -Dxstats.mistyped=1",
    "stream-held-in-dump -Dxstats.statsfile=stdout",
    "stderr-leads-to-a-probe -Dxstats.statsmask=all -Dxstats.mistyped=1",
    "slow-stdout -Dxstats.tracefile=stdout",
    "full-heap -Xmx16m -XX:+UseSerialGC -Dxstats.tracefile=trace.txt -Dxstats.traceflush=1"
  })
  void theProgramFinishes(String words) {
    assertThat(
            Built.program(folder, Blocking.class, words.split(" "))
                .run()
                .succeeded()
                .out()
                .lines()
                .toList())
        .contains("done");
  }

  @ParameterizedTest
  @ValueSource(strings = {"XSTATS_TRACEFILE", "XSTATS_STATSFILE"})
  void aPipeThatNobodyReadsSendsTheReportToStderr(String setting) {
    new Command(folder, Built.needProgram("mkfifo"), "pipe").run().quietOut();
    Outcome outcome =
        Built.program(folder, Blocking.class, "pipe").env(setting, "pipe").run().succeeded();
    assertThat(outcome.out().strip()).isEqualTo("done");
    assertThat(outcome.onlyWarning()).contains("made no progress for 2 s");
    assertThat(outcome.err()).containsMatch("Total application run time(?s).*PUT: +1 ");
  }

  @Test
  void aSlowSinkAtExitCostsASoundFileNothing() {
    Built.program(folder, Blocking.class, "slow-sink-at-exit")
        .env("XSTATS_TRACEFILE", "trace.txt")
        .run()
        .succeeded();
    assertThat(
            new Project(folder)
                .read("trace.txt")
                .lines()
                .filter(line -> line.contains("(P) PUT"))
                .count())
        .isEqualTo(40_000);
  }
}
