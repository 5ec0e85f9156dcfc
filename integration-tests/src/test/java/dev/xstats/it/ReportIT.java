package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xstats.it.programs.AllOff;
import dev.xstats.it.programs.Awkward;
import dev.xstats.it.programs.Ending;
import dev.xstats.it.programs.Periods;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How reports reach their files in a real JVM. */
@Execution(ExecutionMode.CONCURRENT)
class ReportIT {
  private static final String SEVEN = "0>  HIT cnt:                       7\n";
  private static final String EIGHT = "0>  HIT cnt:                       8\n";
  private static final String TITLE = "> XStats Statistical Summary:\n";
  private static final String RULE = "0> " + "-".repeat(80) + "\n";

  @TempDir Path folder;

  private Command ending(String how) {
    return Built.program(folder, Ending.class, how).env("XSTATS_STATSFILE", "stats.txt");
  }

  private String read(String name) {
    return new Project(folder).read(name);
  }

  private Set<String> files() {
    return new Project(folder).contents(".").keySet();
  }

  private static int reportsIn(String text) {
    return text.split(TITLE, -1).length - 1;
  }

  private static void assertOneReportOfSeven(String text) {
    assertThat(reportsIn(text)).isEqualTo(1);
    assertThat(text).contains(SEVEN);
    assertThat(text).endsWith(RULE);
  }

  @Test
  void theReportHasGasnetsShapes() {
    assertThat(ending("return").run().quietOut()).isEmpty();
    assertThat(read("stats.txt"))
        .matches(
            """
            0> Program \\S+ \\(pid=\\d+\\) starting on \\S+ at: \\w{3} \\w{3} [ \\d]\\d \\d\\d:\\d\\d:\\d\\d \\d{4}
            0> Command-line: \\S+ return
            (0> .*\\n)+0> XSTATS_STATSMASK: GPRSWXBLAIOCDNHEFJKMQTVYZ
            0> Timer granularity: ~ \\S+ us, overhead: ~ \\d+\\.\\d{3} us
            0> Total application run time: +\\d+\\.\\d{6}s
            0\\([0-9a-f]+\\) \\d+\\.\\d{6}s> \\(U\\) Generating statistical summary
            0> -{80}
            0> XStats Statistical Summary:
            0> Table dev.xstats.it.programs.Rows:
            0>  HIT cnt:                       7
            0>  SIZE:                          0
            0>  WAIT:                          0
            0>  UNUSED:                        0
            0> -{80}
            """);
  }

  @ParameterizedTest
  @CsvSource({"exit, 3", "throw, 1", "race, 3", "first-use-in-hook, 0"})
  void everyEndingLeavesOneReportAndItsExitCode(String how, int status) {
    Outcome outcome = ending(how).run();
    assertThat(outcome.status()).isEqualTo(status);
    assertThat(outcome.err()).doesNotContain("XStats");
    assertThat(outcome.err().contains("Exception")).isEqualTo(how.equals("throw"));
    assertOneReportOfSeven(read("stats.txt"));
  }

  @Test
  void aSignalLeavesOneReport() {
    Outcome outcome =
        ending("signal")
            .run(
                process -> {
                  while (process.isAlive() && !Files.exists(folder.resolve("ready"))) {
                    LockSupport.parkNanos(1_000_000);
                  }
                  process.destroy();
                });
    assertThat(outcome.status()).isEqualTo(128 + 15);
    assertOneReportOfSeven(read("stats.txt"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"callback-needs-lock", "callback-exits"})
  void aCallbackCannotHoldUpTheExit(String how) {
    Outcome outcome = ending(how).run();
    assertThat(outcome.status()).isEqualTo(3);
    assertThat(outcome.onlyWarning()).contains("dump callback");
    assertOneReportOfSeven(read("stats.txt"));
  }

  @Test
  void aDumpAfterShutdownIsAppended() {
    ending("dump-after-shutdown").run().quietOut();
    assertThat(reportsIn(read("stats.txt"))).isEqualTo(2);
    assertThat(read("stats.txt")).containsMatch(SEVEN + "(?s).*" + EIGHT);
  }

  @Test
  void aResettingDumpSaysSo() {
    ending("dump-and-reset").run().quietOut();
    assertThat(read("stats.txt"))
        .containsMatch(
            SEVEN + "(?s).*\\(U\\) Stats have been RESET at client request.\n.*HIT cnt: +1\n");
  }

  @Test
  void withoutTheHookOnlyShutdownReports() {
    ending("return").env("XSTATS_EXITHOOK", "No").run().quietOut();
    assertThat(reportsIn(read("stats.txt"))).isEqualTo(0);
    ending("race").env("XSTATS_EXITHOOK", "No").run();
    assertOneReportOfSeven(read("stats.txt"));
  }

  @Test
  void periodsSurviveACallbackThatThrowsAndOneThatStalls() {
    Outcome outcome =
        Built.program(
                folder, Periods.class, "-Dxstats.statsfile=stdout", "-Dxstats.statsperiod=100ms")
            .run()
            .succeeded();
    assertThat(outcome.onlyWarning()).contains("AssertionError: broken callback");
    List<String> lines =
        outcome
            .out()
            .lines()
            .filter(line -> line.contains("> call") || line.contains("HIT"))
            .map(line -> line.replaceAll("0> +| cnt: +", ""))
            .toList();
    assertThat(lines)
        .containsExactly("call 1", "HIT1", "call 2", "HIT2", "call 3", "HIT3", "call 5", "HIT5")
        .inOrder();
  }

  @ParameterizedTest
  @ValueSource(strings = {"file/stats.txt", ".", "file/stats.json", "file/stats.prom", "/dev/full"})
  void aReportThatCannotGoToItsFileGoesToStderr(String name) {
    assumeTrue(!name.startsWith("/") || Files.exists(Path.of(name)), "no " + name + " here");
    new Project(folder).write("file", "");
    Outcome outcome = ending("return").env("XSTATS_STATSFILE", name).run().succeeded();
    assertThat(outcome.onlyWarning()).contains(name);
    assertThat(outcome.out()).isEmpty();
    assertOneReportOfSeven(outcome.err());
  }

  @Test
  void aBadSettingGivesOneWarningAndTheProgramGoesOn() {
    Outcome outcome = ending("return").env("XSTATS_STATSMASK", "G\n7").run().succeeded();
    assertThat(outcome.err()).matches("XStats warning: XSTATS_STATSMASK=G\\\\n7 is ignored: .*\n");
    assertOneReportOfSeven(read("stats.txt"));
  }

  @Test
  void eachListedRankWritesItsOwnFiles() {
    for (int rank = 0; rank < 3; rank++) {
      ending("return")
          .env("XSTATS_STATSFILE", "stats.txt, by-rank/%.txt")
          .env("XSTATS_STATSNODES", "0,2-5")
          .env("OMPI_COMM_WORLD_RANK", rank)
          .env("OMPI_COMM_WORLD_SIZE", 3)
          .run()
          .quietOut();
    }
    assertThat(files())
        .containsExactly("stats.0.txt", "stats.2.txt", "by-rank/0.txt", "by-rank/2.txt");
    assertThat(read("stats.2.txt")).contains("2" + SEVEN.substring(1));
  }

  @Test
  void aChildJvmGetsAnotherFile() {
    String warning = ending("child").run().succeeded().onlyWarning();
    String other = warning.substring(warning.lastIndexOf(' ') + 1);
    assertThat(files()).containsExactly("stats.txt", other);
    assertOneReportOfSeven(read(other));
    assertThat(read("stats.txt")).contains(EIGHT);
  }

  @Test
  void theBytesAreTheSameInEveryLocale() {
    Set<String> outputs = new HashSet<>();
    for (String locale : List.of("en-US", "de-DE", "ar-EG", "tr-TR")) {
      String out =
          Built.program(
                  folder,
                  Awkward.class,
                  "-Duser.language=" + locale.substring(0, 2),
                  "-Duser.country=" + locale.substring(3),
                  "-Dfile.encoding=US-ASCII")
              .env("LC_ALL", "C")
              .run()
              .quietOut();
      assertThat(read("dump.txt")).isEqualTo(RULE + "0> ratio 1234.5\n" + out);
      outputs.add(out);
    }
    assertThat(outputs).hasSize(1);
    assertThat(read("dump.txt"))
        .contains(
            """
            0>  INFO_LIMIT:                    1  avg/min/max/total =a, "b" $L %s */ é = 1234567.000/1234567/1234567/1234567
            0>  IDLE:                          1  avg/min/max/total time (us) = 1234.567/1234.567/1234.567/1234.567
            0> \s
            0> \s
            0> Total $L %s:                    1  avg/min/max/total =a,\
            """);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void offStartsNoThreadHookOrFile(boolean dumps) {
    String opens = "--add-opens=java.base/java.lang=ALL-UNNAMED";
    Command command =
        dumps
            ? Built.program(folder, AllOff.class, opens, "dump")
            : Built.program(folder, AllOff.class, opens);
    assertThat(command.run().quietOut().strip()).isEqualTo("threads [], hooks []");
    assertThat(files()).isEmpty();
  }
}
