package dev.xstats.output;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.config.Job;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonFilesTest {
  @TempDir Path folder;

  private Outputs open(String name, String first) {
    Outputs outputs = new Outputs(new Job(0, 1));
    outputs.openStats(List.of(folder.resolve(name).toString()), "banner", new FixedReport(first));
    return outputs;
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  private static String json(String note, boolean isFinal) {
    return new FixedReport(note).asJson(isFinal);
  }

  private static String text(InputStream in) throws IOException {
    return new String(in.readAllBytes(), StandardCharsets.UTF_8);
  }

  @Test
  void aReaderKeepsAWholeReportWhileTheNextReplacesIt() throws IOException {
    Outputs outputs = open("s.json", "first");
    try (InputStream reader = Files.newInputStream(folder.resolve("s.json"))) {
      outputs.writeReport(new FixedReport("second"));
      assertThat(text(reader)).isEqualTo(json("first", false));
    }
    assertThat(read("s.json")).isEqualTo(json("second", false));
    outputs.writeText("a message\n");
    outputs.end(new FixedReport("last"));
    assertThat(read("s.json")).isEqualTo(json("last", true));
    assertThat(folder.toFile().list()).asList().containsExactly("s.json");
  }

  @Test
  void aSecondRuntimeGetsAnotherNameUntilTheFirstHasEnded() throws IOException {
    Outputs first = open("s.json", "first");
    open("s.json", "second");
    assertThat(read("s.json")).isEqualTo(json("first", false));
    assertThat(read("s-pid" + ProcessHandle.current().pid() + ".json"))
        .isEqualTo(json("second", false));
    first.end(new FixedReport("last"));
    open("s.json", "third");
    assertThat(read("s.json")).isEqualTo(json("third", false));
  }

  @Test
  void aDumpIsFinalUnlessItsFileIsBeingKept() throws IOException {
    Outputs outputs = open("kept.json", "first");
    Thread.currentThread().interrupt();
    for (String note : List.of("one", "two")) {
      outputs.writeOnce(folder.resolve("kept.json"), new FixedReport(note));
      outputs.writeOnce(folder.resolve("a/own.JSON"), new FixedReport(note));
    }
    assertThat(Thread.interrupted()).isTrue();
    assertThat(read("kept.json")).isEqualTo(json("two", false));
    assertThat(read("a/own.JSON")).isEqualTo(json("two", true));
  }

  @Test
  void aLinkStaysALinkAndGzipIsWhole() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("s.json.gz"), Path.of("target"));
    open("s.json.gz", "first").end(new FixedReport("last"));
    assertThat(Files.isSymbolicLink(link)).isTrue();
    try (InputStream in = new GZIPInputStream(Files.newInputStream(folder.resolve("target")))) {
      assertThat(text(in)).isEqualTo(json("last", true));
    }
  }
}
