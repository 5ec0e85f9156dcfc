package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {
  @TempDir Path folder;

  private Path trace() throws IOException {
    return Traces.write(
        folder,
        Traces.ofEvents(
            "[A.java:1] (P) PUT: sz = 1,  node = 2",
            "[B.java:1] (P) PUT: sz = 9",
            "[B.java:0] (B) BARRIER_NOTIFYWAIT: t = 1.0us"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--thread -peer --internal -full | -t -p -i -f",
        "-t -p -i -f -nothread --no-peer --nointernal -no-full | -sort SRC",
        "-nothread -T | -t",
        "-so total --report=put | -sort TOTAL -report PUT",
        "-r PUT | -report PUT",
        "-i -filter WAITNOTIFY | -i -filter NOTIFYWAIT"
      })
  void takesGasnetTracesSpellings(String spelling, String plain) throws IOException {
    assertThat(Run.trace(spelling, trace()))
        .isEqualTo(new Run(0, Run.trace(plain, trace()).out(), ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-sort SIZE", "-report POT", "-filter NEAR", "--rows=a..b", "-x"})
  void refusesBadOptions(String options) throws IOException {
    Run run = Run.trace(options, trace());
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).endsWith("Try 'xstats trace --help'.\n");
  }

  @Test
  void writesToAFileButNeverOverItsInput() throws IOException {
    Path report = folder.resolve("report.txt");
    assertThat(Run.trace("-o", report, trace())).isEqualTo(new Run(0, "", ""));
    assertThat(Files.readString(report)).isEqualTo(Run.trace("", trace()).out());
    assertThat(Run.trace("-o", trace(), folder).status()).isEqualTo(2);
    assertThat(Run.trace("-o", folder.resolve("no/report"), trace()).status()).isEqualTo(1);
  }

  @Test
  void explainsItself() {
    assertThat(Run.xstats("--help").out()).contains("Examples:");
    assertThat(Run.xstats("trace", "-h").out()).contains("trace-%.txt");
    assertThat(Run.xstats("--version").out()).matches("xstats \\d\\S+\\s+");
    assertThat(Run.xstats("completion").out()).contains("--rows");
  }

  @Test
  void listsTheCommandsIfNoneIsNamed() {
    for (Run run : List.of(Run.xstats(), Run.xstats("sumary", "out"))) {
      assertThat(run.status()).isEqualTo(2);
      assertThat(run.out()).isEmpty();
      assertThat(run.err()).containsMatch("(?s)Commands:.* summary .* weave ");
    }
  }

  @Test
  void drawsAndErasesProgressOnATerminalOnly() throws IOException {
    Path file = Traces.write(folder, Traces.BANNER + (" ".repeat(999) + "\n").repeat(5000));
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Main.run(OutputStream.nullOutputStream(), err, true, "trace", file.toString());
    assertThat(err.toString(UTF_8)).containsMatch("#\\] 100%\r +\r$");
    assertThat(Run.trace("", file).err()).isEmpty();
  }
}
