package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.programs.Serving;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Outcome;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The memory, limits and warnings of instances and gauges, each in a JVM of its own. */
@Execution(ExecutionMode.CONCURRENT)
class ServerJvmIT {
  @TempDir Path folder;

  private Outcome run(String... optionsAndArguments) {
    if (List.of(optionsAndArguments).contains("virtual")) {
      Built.needJdk(21);
    }
    return Built.program(folder, Serving.class, optionsAndArguments).run().succeeded();
  }

  @ParameterizedTest
  @ValueSource(strings = {"platform", "virtual"})
  void aThousandInstancesOnTwoHundredThreadsAreExactInASmallHeap(String threads) {
    List<String> lines = run("-Xmx256m", "crowd", threads).quietOut().lines().toList();
    assertThat(lines.get(0)).isEqualTo("[0, 400000, 200000, 20020000000, 200000, 200000]");
    System.out.println("MB for 1,000 instances on 200 " + threads + " threads: " + lines.get(1));
    assertThat(Long.parseLong(lines.get(1))).isLessThan(100);
  }

  @Test
  void closedInstancesLeaveNothingBehind() {
    List<String> lines = run("-Xmx64m", "churn").quietOut().lines().toList();
    assertThat(lines.get(0)).isEqualTo("40000");
    assertThat(Long.parseLong(lines.get(1))).isLessThan(1_000_000);
  }

  @Test
  void instancesPastTheLimitShareOneUntilThereIsRoom() {
    Outcome outcome =
        Built.quickProgram(folder, Serving.class, "-Xmx256m", "limit").run().succeeded();
    assertThat(outcome.onlyWarning()).contains("Server has 10000 open instances");
    assertThat(outcome.out().lines().filter(line -> line.contains("Instance ")).count())
        .isEqualTo(10_001);
    assertThat(outcome.out()).containsMatch("Server:\n0>  SENT .* 10010\n");
    assertThat(outcome.out()).containsMatch("Instance other of .*\n0>  SENT .* 3\n");
    assertThat(outcome.out()).containsMatch("Instance late of .*\n0>  SENT .* 7\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"platform", "virtual"})
  void aThreadsCaptureNeedsNoSettingAndSeesNoOtherThread(String threads) {
    assertThat(run("capture", threads).quietOut().lines().toList()).containsExactly("3 5", "1003");
  }

  @Test
  void aGaugeTracksBeforeAnythingHasStarted() {
    assertThat(run("gauge").quietOut()).contains("3  current/max val (bytes) = 3/7");
  }

  @Test
  void aCallbackThatThrowsLeavesItsLastAnswerAndOneWarning() {
    Outcome outcome = run("throwing");
    assertThat(outcome.onlyWarning()).contains("Server.BUFFER threw java.lang.ArrayIndex");
    assertThat(outcome.out().lines().toList()).containsExactly("5", "5", "5", "false").inOrder();
  }

  @Test
  void aCallbackThatNeverReturnsDoesNotCostTheLastReport() {
    Outcome outcome = run("-Dxstats.statsfile=stdout", "stuck");
    assertThat(outcome.onlyWarning()).contains("a gauge's callback took over 2 s");
    assertThat(outcome.out()).containsMatch("SENT .* 7\n");
    assertThat(outcome.out()).containsMatch("BUFFER: .*\\(a callback gave no answer\\)\n");
  }
}
