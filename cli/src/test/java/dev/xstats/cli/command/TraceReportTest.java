package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceReportTest {
  @TempDir Path folder;

  private Run trace(String options, String text) throws IOException {
    return Run.trace(options, Traces.write(folder, text));
  }

  @Test
  void countsEachJavaThreadsBarriersOnce() throws IOException {
    String text =
        Traces.ofEvents("[A.java:1] (B) BARRIER_WAIT: waittime = 10.000us")
            + Traces.identity(0, 31, 1)
            + "0(1f) 0.000001s> [A.java:1] (B) BARRIER_WAIT: waittime = 30.000us\n"
            + Traces.identity(0, 32, 1);
    assertThat(trace("-t", text).rows())
        .containsExactly(
            "A.java 1 WAIT 10.0 us 30.0 us 20.0 us 40.0 us 2",
            "Thread 0(1) 10.0 us 10.0 us 10.0 us 10.0 us 1",
            "Thread 0(1f) 30.0 us 30.0 us 30.0 us 30.0 us 1")
        .inOrder();
  }

  @Test
  void scalesGasnetBarriersByThreadCounts() throws IOException {
    String text =
        """
        0(a) 0.1s> (U) GASNET_TRACE_MAGIC: I am thread 0 of 3, on node 0 of 2, in job <j>
        0(a) 0.1s> [a.c:1] (B) BARRIER_WAIT: waittime = 10.000us
        0(b) 0.1s> (U) GASNET_TRACE_MAGIC: I am thread 1 of 3 on node 0 of 2 in job <j>
        1(a) 0.1s> (U) GASNET_TRACE_MAGIC: I am thread 2 of 3 on node 1 of 2 in job <j>
        """;
    assertThat(trace("", text).rows())
        .containsExactly("a.c 1 WAIT 10.0 us 10.0 us 10.0 us 20.0 us 0.6666");
    assertThat(trace("-t", text).rows()).contains("Thread 0..1 10.0 us 10.0 us 10.0 us 10.0 us 1");
  }

  @Test
  void readsPastLabelsAndInstances() throws IOException {
    String text =
        Traces.ofEvents(
            "[A.java:1] (P) PUT: sz =      8  {GET @host:80},  node = 3",
            "[A.java:1] (P) PUT: sz =     24  {@eth0},  node = 3",
            "[A.java:2] (A) POLL  {GET}",
            "[A.java:2] (A) POLL: {n} =      4  {(other)}");
    assertThat(trace("-p", text).rows()).containsExactly("A.java 1 GLOBAL@3 8 B 24 B 16 B 32 B 2");
    assertThat(String.join("\n", trace("--rows=POLL", text).rows()))
        .containsMatch("A.java 2 .* 5 2");
  }

  @Test
  void readsFreeDescriptionsNegativeValuesAndOddFileNames() throws IOException {
    String text =
        Traces.ofEvents(
            "[My [1] (a).kt:7] (P) PUT: ipv4: a = 5,  node = 9 =  -2048,  node = 3",
            "[My [1] (a).kt:7] (P) PUT: ipv4: a = 5,  node = 9 =      0,  node = 3",
            "[Größe.java:8] (H) GET_X: fetched 12 bytes from node = 4, fast");
    assertThat(trace("-p", text).rows())
        .containsExactly(
            "Größe.java 8 GLOBAL@4 12 B 12 B 12 B 12 B 1",
            "My [1] (a).kt 7 GLOBAL@3 -2.00 K 0 B -1.00 K -2.00 K 2");
  }

  @Test
  void reportsAnyRow() throws IOException {
    String text =
        Traces.ofEvents(
            "[A.java:1] (X) größe$",
            "[A.java:1] (X) größe$: cnt =      4",
            "[A.java:2] (L) LOCK: held = 1500.000us",
            "[A.java:3] (A) SEND,  node = 2",
            "[A.java:4] (H) two words");
    assertThat(trace("--rows -p", text).rows())
        .containsExactly(
            "A.java 2 L 1.5 ms 1.5 ms 1.5 ms 1.5 ms 1",
            "A.java 3 A@2 1 1 1 1 1",
            "A.java 1 X 1 4 2.50 5 2")
        .inOrder();
    assertThat(trace("--rows -filter L,A", text).rows()).hasSize(1);
    assertThat(trace("--rows", text).rows()).hasSize(3);
    assertThat(trace("--rows LOCK,SEND", text).rows()).hasSize(2);
    assertThat(trace("--rows=ABSENT", text).out()).matches("(?s)\nABSENT REPORT:.*\nNONE\n");
  }

  @Test
  void ignoresContinuationLinesWhateverTheyHold() throws IOException {
    String put = "0(1) 0.1s> [A.java:1] (P) PUT: sz = 8\n";
    Run run =
        trace(
            "",
            Traces.ofEvents("(H) a message")
                + " "
                + put
                + " "
                + Traces.identity(1, 1, 9)
                + " 0(1) 0.1s> (H) GASNET_TRACE_ENTERREGION\n 0> XStats trace: 5 events dropped\n"
                + put);
    assertThat(run.rows()).containsExactly("A.java 1 GLOBAL 8 B 8 B 8 B 8 B 1");
    assertThat(run.err()).isEmpty();
  }

  @Test
  void hidesInternalEventsOfTheirOwnThreadOnly() throws IOException {
    String text =
        Traces.BANNER
            + "0(1) 0.1s> (P) PUT: sz = 1\n"
            + Traces.ofEvents(
                "[A.java:0] (P) PUT: sz = 2",
                "(H) GASNET_TRACE_ENTERREGION",
                "[A.java:1] (P) PUT: sz = 3")
            + "0(2) 0.1s> [A.java:2] (P) PUT: sz = 4\n0(1) 0.1s> (H) GASNET_TRACE_LEAVEREGION\n0(1) 0.1s> (P) PUT: sz = 5\n";
    assertThat(trace("", text).rows())
        .containsExactly("A.java 2 GLOBAL 4 B 4 B 4 B 4 B 1", "UNKNOWN 0 GLOBAL 5 B 5 B 5 B 5 B 1");
    assertThat(trace("-i", text).rows()).hasSize(5);
    assertThat(trace("-i", text).rows()).contains("_STARTUP 0 GLOBAL 1 B 1 B 1 B 1 B 1");
    assertThat(trace("", text.replace("XSTATS", "GASNET").replace("XStats", "j")).rows())
        .containsExactly("UNKNOWN 0 GLOBAL 5 B 5 B 5 B 5 B 1");
  }

  @ParameterizedTest
  @CsvSource({"TOTAL,BCA", "AVG,CBA", "MIN,CAB", "MAX,BCA", "CALLS,BAC", "TYPE,ACB", "SRC,ABC"})
  void sortsAndBreaksTiesBySource(String key, String order) throws IOException {
    String text =
        Traces.ofEvents(
            "[C:1] (P) PUT: sz = 7",
            "[B:1] (P) PUT_LOCAL: sz = 0",
            "[B:1] (P) PUT_LOCAL: sz = 10",
            "[A:1] (P) PUT: sz = 2");
    assertThat(
            trace("-sort " + key, text).rows().stream()
                .map(row -> row.substring(0, 1))
                .collect(Collectors.joining()))
        .isEqualTo(order);
  }

  @Test
  void keepsWideCellsWhole() throws IOException {
    assertThat(
            trace("-p", Traces.ofEvents("[A.java:1234567] (P) PUT: sz = 1,  node = 10000")).rows())
        .containsExactly("A.java 1234567 GLOBAL@10000 1 B 1 B 1 B 1 B 1");
  }

  @Test
  void addsUpDroppedEvents() throws IOException {
    assertThat(trace("", Traces.BANNER + "0> XStats trace: 1234 events dropped\n".repeat(2)).err())
        .contains("2468 events dropped");
  }

  @ParameterizedTest
  @CsvSource({"GPN,false", "GP;Net=GPN,false", "GP;Net=GP,true", "none,true"})
  void warnsOfAMaskWithoutPositions(String mask, boolean warns) throws IOException {
    assertThat(trace("", "0> XSTATS_TRACEMASK: " + mask + "\n").err().contains("without N"))
        .isEqualTo(warns);
  }

  @Test
  void warnsOfMissingAndRepeatedRanksButNotOfIdleOnes() throws IOException {
    String rank0 = Traces.BANNER + Traces.identity(0, 1, 2) + Traces.identity(0, 2, 2);
    Path file = Traces.write(folder, rank0);
    assertThat(Run.trace("", file).err()).contains("only 1 of 2 ranks");
    assertThat(Run.trace("", file, file).err()).contains("rank 0 is in both");
    assertThat(trace("", rank0 + "1> XSTATS_TRACEMASK: N\n").err()).isEmpty();
  }
}
