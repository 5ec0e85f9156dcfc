package dev.xstats.output;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.config.Job;
import dev.xstats.config.Rotation;
import dev.xstats.event.AttachedSink;
import dev.xstats.event.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A rotated file beside other tools, and when a rotation fails. */
class RotationTest {
  private static final Rotation SMALL = new Rotation(4096, 3);

  @TempDir Path folder;

  private Destination open(Rotation rotation) throws IOException {
    return Objects.requireNonNull(
        FileDestination.appending(
            folder.resolve("t.txt"), rotation, piece -> "head " + piece + "\n"));
  }

  private static void write(Destination file, String text) throws IOException {
    file.pieceToWrite();
    file.write(text.getBytes(UTF_8), 0, text.length());
  }

  @Test
  void aFileThatAnotherToolEmptiesOrMovesGetsANewHead() throws IOException {
    Destination file = open(Rotation.NONE);
    write(file, "one\n");
    Files.write(folder.resolve("t.txt"), new byte[0]);
    write(file, "two\n");
    Files.move(folder.resolve("t.txt"), folder.resolve("t.txt.1"));
    write(file, "three\n");
    file.close();

    assertThat(Files.readString(folder.resolve("t.txt.1"))).isEqualTo("head 2\ntwo\n");
    assertThat(Files.readString(folder.resolve("t.txt"))).isEqualTo("head 3\nthree\n");
  }

  @Test
  void aRotationThatFailsLosesOnlyWhatIsCountedAndIsTriedAgain() throws IOException {
    Pipeline pipeline = new Pipeline(1 << 16, true);
    Destination file = open(SMALL);
    TraceText text = new TraceText(new LineShapes(0, 0), new Job(0, 1));
    pipeline
        .dispatcher()
        .add(List.of(new AttachedSink(new TextSink(file, "", text, (to, cause) -> {}))));
    Path obstacle = Files.createDirectory(folder.resolve("t.part1.txt"));
    for (int i = 0; i < 5; i++) {
      pipeline.putMessage('H', "event" + "x".repeat(900), false, null, 0);
    }
    pipeline.dispatcher().flush();
    Files.delete(obstacle);
    pipeline.putMessage('H', "event", false, null, 0);
    pipeline.dispatcher().stop(Duration.ofSeconds(30));
    file.close();

    String both = Files.readString(obstacle) + Files.readString(folder.resolve("t.txt"));
    assertThat(pipeline.dropped()).isEqualTo(1);
    assertThat(both.lines().filter(line -> line.contains("(H) event")).count()).isEqualTo(5);
    assertThat(both).containsMatch("head 2\n.* 1 events dropped\n.*I am thread.*\n.*event\n$");
  }
}
