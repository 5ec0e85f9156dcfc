package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damaged input gives a result or a message, and never an internal error or a negative time. */
class TimelineFuzzTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 60);
  private static final List<String> WORDS =
      List.of(
          "",
          "-1",
          "0",
          "1",
          "2",
          "3",
          "7",
          "14",
          "15",
          "22",
          "23",
          "26",
          "29",
          "98",
          "99",
          "100",
          "2147483647",
          "-2147483648",
          "9223372036854775",
          "-9223372036854775808",
          "1e9",
          "%",
          "\"",
          "\n",
          "idle",
          "pause",
          "DELTA\n");

  @TempDir Path folder;

  /** Returns whether the input was read. */
  private boolean survives(Path input, int seed) {
    String format = List.of("perfetto", "json", "projections").get(seed % 3);
    Path output = folder.resolve(format);
    Run run = Timelines.run("--to", format, "-o", output, "--outliers", 2, "--by-thread", input);
    assertWithMessage("seed %s", seed).that(run.err()).doesNotContain("internal error");
    assertWithMessage("seed %s", seed).that(run.out()).doesNotContainMatch(" -[\\d.]+ [num]?s\\b");
    assertWithMessage("seed %s", seed).that(run.status()).isAnyOf(0, 1);
    return run.status() == 0;
  }

  @Test
  void damagedTimelines() throws IOException {
    byte[] whole = Timelines.job().get(0).bytes();
    int read = 0;
    for (int seed = 0; seed < ROUNDS; seed++) {
      Random random = new Random(seed * 7919L);
      byte[] bytes = whole.clone();
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(bytes.length);
        bytes[at] =
            (byte) (random.nextBoolean() ? random.nextInt() : bytes[at] ^ random.nextInt(4));
      }
      read += survives(Files.write(folder.resolve("t"), bytes), seed) ? 1 : 0;
    }
    assertThat(read).isGreaterThan(ROUNDS / 10);
  }

  @Test
  void damagedProjectionsSets() throws IOException {
    Path set = folder.resolve("set");
    Timelines.run("--to", "projections", "-o", set, Timelines.writeJob(folder.resolve("run")));
    String sts = Files.readString(set.resolve("timeline.sts"));
    String log = Files.readString(set.resolve("timeline.0.log"));
    int read = 0;
    for (int seed = 0; seed < ROUNDS; seed++) {
      Random random = new Random(seed * 7919L);
      String declarations = random.nextBoolean() ? sts : sts.replace("XSTATS_", "OTHER_");
      Path input =
          Timelines.set(
              folder.resolve("in"), damage(declarations, 2, random), damage(log, 30, random), log);
      read += survives(input, seed) ? 1 : 0;
    }
    assertThat(read).isGreaterThan(ROUNDS / 10);
  }

  private static String damage(String text, int mostEdits, Random random) {
    List<String> parts = new ArrayList<>(List.of(text.split("(?<=\\s)|(?=\\s)", -1)));
    for (int edits = random.nextInt(mostEdits + 1); edits > 0; edits--) {
      parts.set(random.nextInt(parts.size() / 2) * 2, WORDS.get(random.nextInt(WORDS.size())));
    }
    return String.join("", parts);
  }
}
