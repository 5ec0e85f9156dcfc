package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.xstats.cli.command.Main;
import dev.xstats.it.programs.Shares;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The tick, the throttle and the fast clock in real JVMs. */
@Execution(ExecutionMode.CONCURRENT)
class CheaperTimingIT {
  private static final String TICK = "-Dxstats.profiletick=1ms";
  private static final String FAST = "-Dxstats.clock=fast";
  private static final int CALLS = 0;
  private static final int EXCLUSIVE = 2;

  @TempDir Path folder;

  private Command profiled(String... optionsAndArguments) {
    return Built.quickProgram(folder, Shares.class, optionsAndArguments)
        .env("XSTATS_PROFILEDIR", "out");
  }

  private String profile() {
    return new Project(folder).read("out/profile.0.0.0");
  }

  /** A figure of a row, or 0 if there is no such row. */
  private double figure(String row, int column) {
    Matcher found = Pattern.compile("\n\"" + Pattern.quote(row) + "\" (.*)").matcher(profile());
    return found.find() ? Double.parseDouble(found.group(1).split(" ", -1)[column]) : 0;
  }

  /** What a command of {@code xstats} prints on both streams. */
  private String xstats(String... arguments) {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    assertThat(Main.run(printed, printed, arguments)).isEqualTo(0);
    return printed.toString(StandardCharsets.UTF_8);
  }

  @Test
  void ticksGiveKnownSharesWithinThreePointsAndCollectionsToNoCallThatCameNext() {
    String printed = profiled(TICK, "-Xmx512m", "shares", "5000", "collect").run().quietOut();
    List<Double> truth = Stream.of(printed.strip().split(" ", -1)).map(Double::valueOf).toList();
    double allMicros = (truth.get(1) + truth.get(2) + truth.get(3)) / 1000;
    // On a busy machine, ticks are also late while the calls run.
    double lateInCalls = Math.max(figure("(late ticks)", EXCLUSIVE) - truth.get(4) / 1000, 0);

    assertThat(figure("(late ticks)", EXCLUSIVE)).isGreaterThan(0.0);
    List<String> rows = List.of("tenth", "third", "most");
    for (int i = 0; i < rows.size(); i++) {
      assertThat(figure("all => " + rows.get(i), CALLS)).isEqualTo(truth.get(0));
      double error = figure(rows.get(i), EXCLUSIVE) - truth.get(i + 1) / 1000;
      assertWithMessage(rows.get(i)).that(error).isAtMost(0.03 * allMicros);
      assertWithMessage(rows.get(i)).that(error + lateInCalls).isAtLeast(-0.03 * allMicros);
    }
  }

  @Test
  void theTicksThreadRunsOnlyWhileThereAreCallsAndAnIdleCallKeepsItsTime() {
    List<String> printed = profiled(TICK, "idle").run().quietOut().lines().toList();

    assertThat(printed.subList(0, 4)).containsExactly("false", "true", "true", "false").inOrder();
    double micros = Double.parseDouble(printed.get(4));
    assertThat(figure("all", EXCLUSIVE + 1)).isAtMost(micros);
    assertThat(figure("all", EXCLUSIVE + 1)).isAtLeast(1_000_000.0);
  }

  @Test
  void everyReaderSaysThatTimesAreEstimatesAndTheTimelineHasOnlyCallsThatSawATick() {
    String timeline = folder.resolve("out/run.pftrace").toString();
    profiled(TICK, "-Dxstats.timelinefile=" + timeline, "shares", "300").run().quietOut();
    String out = folder.resolve("out").toString();

    assertThat(profile()).contains("calls are exact, and times are estimates");
    assertThat(xstats("pprof", out)).contains("\nCalls are exact; times are estimates");
    assertThat(xstats("pprof", "--folded", out)).startsWith("xstats: Calls are exact; times are");

    assertThat(xstats("timeline", timeline)).contains("so their times are estimates");
    xstats("timeline", timeline, "--to", "json", "-o", folder.resolve("run.json").toString());
    String events = new Project(folder).read("run.json");
    double spans = (double) Pattern.compile("\"name\":\"most\"").matcher(events).results().count();
    assertThat(spans).isGreaterThan(0.0);
    assertThat(spans).isLessThan(figure("most", CALLS) / 2);
  }

  @Test
  void aThrottledRegionIsMarkedAsTauMarksIt() {
    profiled("-Dxstats.profilethrottle=1ms", "throttle").run().quietOut();

    assertThat(figure("tenth [THROTTLED]", CALLS)).isAtLeast(100_000.0);
    assertThat(profile()).contains("GROUP=\"XSTATS_H|TAU_DISABLE\"");
    assertThat(figure("all", CALLS)).isEqualTo(1.0);
    assertThat(xstats("pprof", folder.resolve("out").toString())).contains("tenth [THROTTLED]");
  }

  @Test
  void theFastClockKeepsToTheSystemsWithinAHundredPartsInAMillion() {
    Outcome outcome =
        Built.program(
                folder,
                Shares.class,
                FAST,
                "--add-exports=jdk.jfr/jdk.jfr.internal=ALL-UNNAMED",
                "drift")
            .run();

    // Which processors HotSpot reads the counter of is not ours to choose.
    assertThat(outcome.succeeded().err().strip())
        .matches("(.*does not read the counter of this kind of processor)?");
    assertThat(Math.abs(Long.parseLong(outcome.out().strip()))).isAtMost(100L);
  }

  @Test
  void aFastClockThatTheJvmDoesNotOfferIsOneWarningAndTheDefault() {
    assertThat(profiled(FAST, "shares", "10").run().succeeded().onlyWarning())
        .contains("--add-exports jdk.jfr/jdk.jfr.internal=ALL-UNNAMED");
    assertThat(figure("most", EXCLUSIVE)).isAtLeast(60 * figure("most", CALLS));
  }
}
