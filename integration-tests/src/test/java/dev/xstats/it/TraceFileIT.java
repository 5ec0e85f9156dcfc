package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.programs.Crowd;
import dev.xstats.it.programs.Tracing;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Trace files, as a real JVM writes them. */
@Order(4)
@Execution(ExecutionMode.CONCURRENT)
class TraceFileIT {
  @TempDir Path folder;

  private Command tracing(String what) {
    return Built.program(folder, Tracing.class, what).env("XSTATS_TRACEFILE", "trace.txt");
  }

  private String read(String name) {
    return new Project(folder).read(name);
  }

  private List<String> messages(String file) {
    return read(file)
        .lines()
        .filter(line -> line.contains("(H) "))
        .map(line -> line.replaceAll(".*\\(H\\) ", ""))
        .toList();
  }

  private static String withoutThreadAndTime(String text) {
    return text.replaceAll("(?m)^0\\([0-9a-f]+\\) \\d+\\.\\d{6}s>", "T>")
        .replaceAll("(thread|node) \\d+ of", "$1 N of");
  }

  @Test
  void everyLineHasGasnetsShape() {
    tracing("shapes").env("XSTATS_STATSFILE", "stats.txt").run().quietOut();
    String trace = withoutThreadAndTime(read("trace.txt"));
    assertThat(trace).startsWith("0> Program ");
    assertThat(trace)
        .containsMatch(
            "0> XSTATS_TRACEMASK: GPRSWXBLAIOCDNH\\w+\n0> XSTATS_TRACEFLUSH: 0\n0> XSTATS_TRACELOCAL: 1\n");
    String events = trace.substring(trace.indexOf("T>"), trace.indexOf("0> Total application"));
    assertThat(events.replaceAll("\\[Tracing.java:\\d+\\]", "[own line]"))
        .isEqualTo(
            """
            T> (U) GASNET_TRACE_MAGIC: I am thread N of 0 on node N of 1 in job <XStats>
            0> XStats row: AM_REQUEST of dev.xstats.it.programs.Wire
            T> [own line] (A) AM_REQUEST
            0> XStats row: PUT of dev.xstats.it.programs.Wire
            T> [Client.java:12] (P) PUT: sz =      8,  node = 3
            0> XStats row: PUT_LOCAL of dev.xstats.it.programs.Wire
            T> [Client.java:12] (P) PUT_LOCAL: sz = -1234567
            0> XStats row: BARRIER_WAIT of dev.xstats.it.programs.Wire
            T> [Client.java:12] (B) BARRIER_WAIT: waittime =  0.010us
            T> [Client.java:12] (B) BARRIER_WAIT: waittime = 1234.567us
            T> [Client.java:12] (A) AM_REQUEST: cnt =      3
            T> [Client.java:12] (G) fetched 5 bytes from é
            T> [own line] (D) payload:\s
              0x0 :  00 00 00 00 00 00 00 00 00                        .........
            T> [own line] (H) forged
             0(1) 0.000001s> [Client.java:12] (P) PUT: sz = 999
            0> (H) iteration 7
            T> (I) Setting XSTATS_TRACEMASK to: P;Wire=A
            T> (I) Setting XSTATS_STATSMASK to: P
            T> (A) AM_REQUEST
            T> (U) forced
            """);
    String stats = withoutThreadAndTime(read("stats.txt"));
    assertThat(stats).doesNotContain("TRACE");
    assertThat(stats).contains("0> (H) iteration 7\n0> Total application");
    assertThat(trace).endsWith(stats.substring(stats.indexOf("0> Total application")));
  }

  @Test
  void theCommandLineReadsAGzipTraceAndIsNotFooledByAMessage() {
    tracing("shapes").env("XSTATS_TRACEFILE", "trace.txt.gz").run().quietOut();
    String report =
        new Project(folder)
            .run("java", "-jar", Built.CLI, "trace", "-p", "trace.txt.gz")
            .succeeded()
            .out();
    assertThat(report).containsMatch("Client.java +12 +GLOBAL@3 +8 B +8 B +8 B +8 B +1\n");
    assertThat(report).doesNotContain("999");
  }

  @Test
  void onePathForStatisticsAndTraceIsOneStream() {
    tracing("shapes").env("XSTATS_STATSFILE", "./trace.txt").run().quietOut();
    for (String once :
        List.of("0> Program ", "(H) iteration 7", "Statistical Summary", "(U) forced")) {
      assertThat(read("trace.txt").lines().filter(line -> line.contains(once)).count())
          .isEqualTo(1);
    }
  }

  @Test
  void localRowsCanBeLeftOutOfTheTraceAndAreStillCounted() {
    String out =
        tracing("shapes")
            .env("XSTATS_TRACEFILE", "stdout")
            .env("XSTATS_TRACELOCAL", "no")
            .run()
            .quietOut();
    assertThat(out).contains("(P) PUT: ");
    assertThat(out).doesNotContain("(P) PUT_LOCAL");
    assertThat(out).containsMatch("PUT_LOCAL: +1 ");
  }

  @Test
  void aRankThatIsNotListedWritesNothing() {
    assertThat(
            tracing("shapes")
                .env("XSTATS_TRACENODES", "0,2-5")
                .env("XSTATS_RANK", 1)
                .run()
                .quietOut())
        .isEmpty();
    assertThat(new Project(folder).contents(".")).isEmpty();
  }

  @Test
  void aFlushedLineSurvivesAHalt() {
    tracing("halt").env("XSTATS_TRACEFLUSH", "YES").run().quietOut();
    assertThat(read("trace.txt")).endsWith("(P) PUT: sz =      8,  node = 1\n");
  }

  @Test
  void theProgramsOwnExitHookIsTraced() {
    tracing("late-hook").run().quietOut();
    assertThat(messages("trace.txt")).hasSize(201);
  }

  @Test
  void anUnfreezeTooManyGivesOneWarning() {
    assertThat(tracing("unfreeze").run().succeeded().onlyWarning()).contains("unfreeze");
    assertThat(read("trace.txt")).contains("[Free.java:1] (H) line 0\n");
  }

  @Test
  void aChildJvmWithTheSameSettingsGetsAnotherFile() {
    String warning = tracing("parent").run().succeeded().onlyWarning();
    assertThat(messages("trace.txt"))
        .isEqualTo(IntStream.range(0, 6).mapToObj(i -> "parent " + i).toList());
    assertThat(messages(warning.substring(warning.lastIndexOf(' ') + 1)))
        .containsExactly("child 0", "child 1")
        .inOrder();
  }

  @Test
  void aDiskThatFillsKeepsWholeLinesAndCountsTheRest() {
    Path shell = Built.needProgram("sh");
    String classes = Built.path(Built.TEST_CLASSES, Built.LIBRARIES);
    Outcome outcome =
        new Command(
                folder,
                shell,
                "-c",
                "ulimit -f 2000 && exec \"$@\"",
                "sh",
                Built.jdk("java"),
                "-cp",
                classes,
                Tracing.class.getName(),
                "million")
            .env("XSTATS_TRACEFILE", "trace.txt")
            .run()
            .succeeded();
    assertThat(outcome.onlyWarning()).contains("trace.txt");
    long dropped = Long.parseLong(outcome.out().strip());
    long written =
        read("trace.txt").lines().filter(line -> line.matches(".*PUT: sz = [ \\d]{6}")).count();
    assertThat(written).isGreaterThan(0);
    assertThat(written + dropped).isEqualTo(1_000_000);
    assertThat(read("trace.txt")).endsWith("\n");
    assertThat(read("trace.txt") + outcome.err())
        .contains("0> Total trace events dropped: " + dropped + "\n");
  }

  @Test
  void aTraceFileThatCannotBeOpenedCountsItsEventsAndSendsTheReportToStderr() {
    Outcome outcome = tracing("million").env("XSTATS_TRACEFILE", ".").run().succeeded();
    assertThat(outcome.warnings()).hasSize(1);
    assertThat(outcome.out().strip()).isEqualTo("1000000");
    assertThat(outcome.err()).containsMatch("PUT: +1000000 ");
  }

  @Test
  void inDropModeTheFileSaysHowManyAreMissing() {
    Outcome outcome =
        tracing("million")
            .env("XSTATS_OVERFLOW", "drop")
            .env("XSTATS_BUFFERSIZE", "16k")
            .run()
            .succeeded();
    long noted =
        Pattern.compile("0> XStats trace: (\\d+) events dropped")
            .matcher(read("trace.txt"))
            .results()
            .mapToLong(note -> Long.parseLong(note.group(1)))
            .sum();
    assertThat(noted).isEqualTo(Long.parseLong(outcome.out().strip()));
    assertThat(read("trace.txt").lines().filter(line -> line.contains("(P) PUT")).count() + noted)
        .isEqualTo(1_000_000);
    assertThat(outcome.onlyWarning()).contains("XSTATS_BUFFERSIZE");
  }

  @ParameterizedTest
  @ValueSource(strings = {"platform", "virtual"})
  void tenThousandThreadsKeepTheirOrderAndLinesWithinTheBuffer(String kind) {
    if (kind.equals("virtual")) {
      Built.needJdk(21);
    }
    String growth =
        Built.program(
                folder,
                Crowd.class,
                "-Dxstats.tracefile=trace.txt",
                "-Dxstats.statsmask=none",
                kind,
                "10000")
            .run()
            .quietOut()
            .strip();
    System.out.println("Heap growth with 10,000 " + kind + " threads tracing: " + growth);
    assertThat(Long.parseLong(growth)).isAtMost(16L << 20);

    Pattern event =
        Pattern.compile(
            "0\\((\\w+)\\) \\S+ (?:\\(U\\) GASNET_TRACE_MAGIC.*|\\[Crowd.java:(\\d+)] \\(P\\) PUT: sz = +(\\d+),  node = \\2)");
    Map<String, Integer> next = new HashMap<>();
    read("trace.txt")
        .lines()
        .map(event::matcher)
        .filter(Matcher::matches)
        .forEach(
            line -> {
              int number = line.group(3) == null ? -1 : Integer.parseInt(line.group(3));
              assertThat(number).isEqualTo(next.getOrDefault(line.group(1), -1));
              next.put(line.group(1), number + 1);
            });
    assertThat(next.values().stream().filter(count -> count == 50).count()).isEqualTo(10_000);
  }
}
