package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceInputTest {
  private static final String PUT = "[A.java:1] (P) PUT: sz =   4096";
  private static final String CLEAN =
      Traces.ofEvents(PUT, "[A.java:2] (B) BARRIER_WAIT: t = 1.500us");

  @TempDir Path folder;

  private Run trace(String text) throws IOException {
    return Run.trace("", Traces.write(folder, text));
  }

  @Test
  void givesTheCleanResultForEditedFiles() throws IOException {
    Run clean = trace(CLEAN);
    assertThat(clean.rows()).hasSize(2);
    for (String ending : List.of("\r\n", "\n\n", " \t\n")) {
      assertThat(trace("\uFEFF" + CLEAN.replace("\n", ending))).isEqualTo(clean);
    }
  }

  @Test
  void withholdsATruncatedLine() throws IOException {
    Run run = trace(Traces.ofEvents(PUT) + "0(1) 0.1s> [A.java:1] (P) PUT: sz =   40");
    assertThat(run.status()).isEqualTo(0);
    assertThat(run.rows()).containsExactly("A.java 1 GLOBAL 4.00 K 4.00 K 4.00 K 4.00 K 1");
    assertThat(run.err()).contains("trace.txt:4: the file is cut");
  }

  @Test
  void readsGzipWholeOrTruncated() throws IOException {
    byte[] packed = Traces.gzip(CLEAN);
    Path file = folder.resolve("t.gz");
    assertThat(Run.trace("", Files.write(file, packed))).isEqualTo(trace(CLEAN));
    Run truncated = Run.trace("", Files.write(file, Arrays.copyOf(packed, packed.length - 14)));
    assertThat(truncated.rows()).hasSize(1);
    assertThat(truncated.err()).contains("t.gz:4: the file is cut");
    assertThat(Run.trace("", Files.write(file, Arrays.copyOf(packed, 4))).status()).isEqualTo(1);
  }

  @Test
  void refusesALineOverOneMebibyte() throws IOException {
    String longest = " " + "x".repeat((1 << 20) - 1);
    assertThat(trace(CLEAN + longest + "\r\n")).isEqualTo(trace(CLEAN));
    Run run = trace(CLEAN + longest + "x\n");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("trace.txt:5: the line is longer than 1 MiB");
  }

  @Test
  void namesUnreadableLines() throws IOException {
    Run run = trace(Traces.ofEvents("(P) PUT: sz = ?", PUT) + "junk\n".repeat(9));
    assertThat(run.rows()).hasSize(1);
    assertThat(run.err()).contains("trace.txt:3: skipped: a get, put or barrier");
    assertThat(run.err()).contains("trace.txt:5: skipped: not a trace line");
    assertThat(run.err()).contains("skipped 10 unreadable lines");
  }

  @Test
  void refusesWhatIsNoTrace() throws IOException {
    Path stats = Traces.write(folder, "0> XSTATS_STATSMASK: GP\n");
    for (Path input : List.of(stats, folder, folder.resolve("absent"), folder.resolve("t-%"))) {
      Run run = Run.trace("", input);
      assertThat(run.status()).isEqualTo(1);
      assertThat(run.out()).isEmpty();
      assertThat(run.err()).contains("xstats: " + input + ": ");
    }
  }

  @Test
  void saysWhenThereIsNoWholeLine() throws IOException {
    assertThat(trace("").err()).contains("the file is empty");
    assertThat(trace(CLEAN.replace('\n', '\r')).err()).contains("has no LF");
  }

  @Test
  void readsLinesAcrossBufferEnds() throws IOException {
    String[] events = new String[10_000];
    Arrays.fill(events, PUT);
    assertThat(trace(Traces.ofEvents(events)).rows())
        .containsExactly("A.java 1 GLOBAL 4.00 K 4.00 K 4.00 K 39.06 M 10000");
  }

  @Test
  void survivesRandomDamage() throws IOException {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder(Traces.BANNER);
    String alphabet = " :=,[]()<>-.09afsu\u00e9";
    List<String> lines =
        Traces.ofEvents(PUT + ",  peer = TM0:1", "(L) A: t = 1.5us", "(X) N").lines().toList();
    for (int i = 0; i < 20_000; i++) {
      StringBuilder line = new StringBuilder(lines.get(random.nextInt(lines.size())));
      int at = random.nextInt(line.length());
      String noise = String.valueOf(alphabet.charAt(random.nextInt(alphabet.length())));
      line.replace(
          at, at + random.nextInt(30), noise.repeat(random.nextInt(3) * random.nextInt(25)));
      text.append(line).append('\n');
    }
    Run run =
        Run.trace("--rows -report GET,PUT,BARRIER -t -p -i", Traces.write(folder, text.toString()));
    assertThat(run.err()).doesNotContain("internal error");
    assertThat(run.status()).isEqualTo(0);
  }
}
