package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares reports on the real library's traces with what gasnet_trace printed for them. */
class GasnetDataTest {
  private static Path set(String name) {
    Path data = Path.of("../../shared/data/gasnet").toAbsolutePath().normalize();
    assumeTrue(Files.isDirectory(data), "the GASNet traces are not at " + data);
    return data.resolve(name);
  }

  private static String expected(String set, String name) throws IOException {
    return Files.readString(set(set).resolve("expected/" + name + ".txt"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "two-ranks | sort-src-type | -sort SRC,TYPE",
        "two-ranks | f-i | -sort SRC,TYPE -f -i",
        "two-ranks | total-putget-noglobal | -sort TOTAL,SRC,TYPE -report PUT,GET -filter GLOBAL",
        "threaded-masks | sort-src-type | -sort SRC,TYPE",
        "threaded-masks | f-i | -sort SRC,TYPE -f -i",
        "threaded-masks | total-putget-noglobal | -sort TOTAL,SRC,TYPE -report PUT,GET -filter GLOBAL"
      })
  void printsTheSameBytes(String set, String name, String options) throws IOException {
    assertThat(Run.trace(options, set(set).resolve("trace-%.txt")))
        .isEqualTo(new Run(0, expected(set, name), ""));
  }

  /** gasnet_trace knows only "node = N", so hiding the other spelling must give its output. */
  @ParameterizedTest
  @ValueSource(strings = {"two-ranks", "threaded-masks"})
  void differsByPeerOnlyInReadingTheNewSpelling(String set, @TempDir Path folder)
      throws IOException {
    for (String name : List.of("trace-0.txt", "trace-1.txt")) {
      Path trace = set(set).resolve(name);
      if (Files.exists(trace)) {
        Files.writeString(
            folder.resolve(name), Files.readString(trace).replaceAll(",  peer = TM0:\\d+", ""));
      }
    }
    assertThat(Run.trace("-sort SRC,TYPE -t -p", folder).out()).isEqualTo(expected(set, "t-p"));
  }

  @Test
  void namesThePeerOfLocalRows() throws IOException {
    assertThat(Run.trace("-sort SRC,TYPE -t -p", set("threaded-masks")).out())
        .isEqualTo(expected("threaded-masks", "t-p").replace("  LOCAL", "LOCAL@0"));
  }

  @Test
  void splitsLocalRowsByPeer() {
    assertThat(Run.trace("-p -report PUT -filter GLOBAL", set("two-ranks")).rows())
        .containsExactly(
            "Main.java 20 LOCAL@0 16 B 48 B 32 B 96 B 3",
            "Main.java 20 LOCAL@1 8 B 24 B 16 B 48 B 3",
            "Main.java 21 LOCAL@0 200 B 200 B 200 B 200 B 1",
            "Main.java 21 LOCAL@1 200 B 200 B 200 B 200 B 1")
        .inOrder();
  }

  @Test
  void passesOverTheOtherFilesOfAFolder() throws IOException {
    Run run = Run.trace("", set("two-ranks"));
    assertThat(run.out()).isEqualTo(expected("two-ranks", "sort-src-type"));
    assertThat(run.err()).contains("console.txt, expected/\n");
  }

  @Test
  void warnsOfMissingRanksAndPositions() {
    Run run = Run.trace("-report PUT", set("node-filter"));
    assertThat(run.rows()).containsExactly("UNKNOWN 0 GLOBAL 4.00 K 12.00 K 8.00 K 16.00 K 2");
    assertThat(run.err()).contains("read only 2 of 3 ranks");
    assertThat(run.err()).contains("without N");
  }
}
