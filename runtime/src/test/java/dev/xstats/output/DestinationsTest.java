package dev.xstats.output;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.config.Job;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DestinationsTest {
  @TempDir Path folder;

  private static void write(Destination destination, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    destination.write(bytes, 0, bytes.length);
  }

  @ParameterizedTest
  @CsvSource({
    "stats.txt, 1, stats.txt",
    "stats.txt, 4, stats.3.txt",
    "stats, 4, stats.3",
    ".stats, 4, .stats.3",
    "run.1/stats, 4, run.1/stats.3",
    "trace.txt.gz, 4, trace.3.txt.gz",
    "trace.gz, 4, trace.3.gz",
    "r%/s-%.txt, 4, r3/s-3.txt",
    "s-{pid}.txt, 1, s-77.txt"
  })
  void givesEachRankItsOwnName(String pattern, int size, String expected) {
    assertThat(FileNames.expand(pattern, new Job(3, size), 77).toString())
        .isEqualTo(Path.of(expected).toString());
  }

  @Test
  void makesFoldersEmptiesTheFileAndAppendsAfterClosing() throws IOException {
    Path file = folder.resolve("a/b/stats.txt");
    new Outputs(new Job(0, 1)).writeOnce(file, new FixedReport("an earlier, longer run\n"));
    Destinations destinations = new Destinations(new Job(0, 1));
    Destination destination = destinations.open(file.toString(), FileDestination::appending);
    write(destination, "one\n");
    destinations.held().get(0).close();
    write(destination, "two\n");
    assertThat(Files.readString(file)).isEqualTo("one\ntwo\n");
  }

  @Test
  void twoNamesOfOneFileAreOneStream() throws IOException {
    Destinations destinations = new Destinations(new Job(0, 1));
    assertThat(destinations.open(folder + "/./s.txt", FileDestination::appending))
        .isSameInstanceAs(destinations.open(folder + "/s.txt", FileDestination::appending));
    destinations.held().get(0).close();
  }

  @Test
  void anInterruptedThreadCanWriteAndStaysInterrupted() throws IOException {
    Path file = Files.writeString(folder.resolve("s.txt"), "stale");
    Thread.currentThread().interrupt();
    new Outputs(new Job(0, 1)).writeOnce(file, new FixedReport("new"));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(Files.readString(file)).isEqualTo("new");
  }

  @Test
  void theStandardStreamsAreNeverOpenedAsFiles() throws IOException {
    Destinations destinations = new Destinations(new Job(1, 2));
    assertThat(destinations.open("/dev/stdout", FileDestination::appending))
        .isEqualTo(Console.STDOUT);
    assertThat(destinations.open("/dev/fd/2", FileDestination::appending))
        .isEqualTo(Console.STDERR);
  }

  @Test
  void aGzipFileIsWholeAfterAnAppend() throws IOException {
    Path file = folder.resolve("s.txt.gz");
    Destination destination =
        new Destinations(new Job(0, 1)).open(file.toString(), FileDestination::appending);
    write(destination, "one\n");
    destination.close();
    write(destination, "two\n");
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      assertThat(new String(in.readAllBytes(), UTF_8)).isEqualTo("one\ntwo\n");
    }
  }
}
