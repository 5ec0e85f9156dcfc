package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_16;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code pprof} makes of edited and damaged files. */
class PprofInputTest {
  private static final String CLEAN =
      """
      3 templated_functions
      # Name Calls Subrs Excl Incl ProfileCalls
      "main" 1 2 1500.5 5500.5 0 GROUP="TAU_USER"
      "f [{A.java} {3}]" 2 0 4000 4000 1 GROUP="TAU_USER"
      1000 1000
      "main => f [{A.java} {3}]" 2 0 4E3 4000 0 GROUP="TAU_CALLPATH"
      0 aggregates
      1 userevents
      # eventname numevents max min mean sumsqr
      "size" 2 30 10 20 1000
      """;
  private static final String TABLE = "x.dep\n2\n1 main\n2 f\n";
  private static final String COLLECTIONS =
      "2\n1 15 55\n2 40 40\n1 coll\n9 2 8 30 10 Grid Cell g\n";
  private static final String AGGREGATES = "2\n1 15 55\n2 40 40\n1 aggregates\n1 9 2 8 0 3 G C g\n";

  @TempDir Path folder;

  private Run pprof(String text) throws IOException {
    return Run.pprof("", Profiles.write(folder, text));
  }

  private void assertRefused(Run run, String message) {
    assertThat(run.err()).startsWith("xstats: " + folder.resolve("profile.") + message);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
  }

  @Test
  void givesTheCleanResultForEditedFiles() throws IOException {
    Run clean = pprof(CLEAN);
    assertThat(Profiles.rows(clean)).hasSize(3);
    for (String ending : List.of("\r\n", "\n\n", " \t\n", "\n  ")) {
      assertThat(pprof("\uFEFF" + CLEAN.replace("\n", ending))).isEqualTo(clean);
    }
    assertThat(pprof(CLEAN.replaceAll(" (?=\\d)", "\t "))).isEqualTo(clean);
    assertThat(pprof(CLEAN.replace("templ", "Templ").replace("Name", "NAME").replace("agg", "Agg")))
        .isEqualTo(clean);
  }

  @Test
  void readsALastLineWithoutANewlineButSaysSo() throws IOException {
    Run run = pprof(CLEAN.strip());
    assertThat(run.out()).isEqualTo(pprof(CLEAN).out());
    assertThat(run.err()).matches(".*profile.0.0.0:10: the file is cut here, or lacks .*\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          3 templ       | x templ                | 1: expected a TAU profile in UTF-8
          templated     | other                  | 1: expected templated_functions or
          Subrs         | Kids                   | 2: expected '# Name Calls
          1500.5        | 1500,5                 | 3: expected the exclusive figure, found '1500,5
          1500.5        | 1500d                  | 3: expected the exclusive figure
          1500.5        | NaN                    | 3: expected the exclusive figure
          1500.5        | 1E999                  | 3: expected the exclusive figure
          "main" 1      | "main" -1              | 3: expected the number of calls
          5500.5 0      | 5500.5 0 7             | 3: expected GROUP=
          3 templ       | 2 templ                | 6: expected '0 aggregates' after 2 functions
          3 templ       | 9000000000000000 templ | 7: expected function 4 of 9000000000000000
          4000 1        | 4000 2000000000        | 6: expected a listed call's exclusive figure
          0 aggregates  | ``                     | 8: expected '0 aggregates'
          0 aggregates  | 2000000000 aggregates  | 8: expected the number of elements
          1 userevents  | 2000000000 userevents  | 11: the file ends after 1 of 2000000000 user events
          1 userevents  | 0 userevents           | 10: expected the end of the file
          20 1000       | 20                     | 10: expected the sum of squares
          """)
  void namesTheLineThatItCannotRead(String good, String bad, String message) throws IOException {
    assertRefused(pprof(CLEAN.replace(good, bad)), "0.0.0:" + message);
  }

  @Test
  void printsNothingIfALaterFileIsBad() throws IOException {
    Profiles.write(folder, CLEAN, CLEAN.substring(0, CLEAN.indexOf("\"main =>")));
    assertRefused(Run.pprof("", folder), "1.0.0:6: the file ends after 2 of 3 functions");
  }

  @Test
  void namesTheCauseWhenAFileIsNotLinesOfUtf8() throws IOException {
    assertRefused(pprof(""), "0.0.0:1: the file is empty");
    assertRefused(pprof(CLEAN.replace('\n', '\r')), "0.0.0:1: lines end in CR alone");
    assertRefused(
        pprof(CLEAN.replace("size", "x".repeat(1 << 20))), "0.0.0:10: the line is longer");
    Files.writeString(folder.resolve("profile.0.0.0"), CLEAN, UTF_16);
    assertRefused(Run.pprof("", folder), "0.0.0:1: expected a TAU profile in UTF-8");
  }

  @Test
  void neverTakesATruncatedGzipFileForAWholeOne() throws IOException {
    byte[] packed = Traces.gzip(CLEAN);
    for (int length = 0; length < packed.length; length += 5) {
      Files.write(folder.resolve("profile.0.0.0.gz"), Arrays.copyOf(packed, length));
      assertThat(Run.pprof("", folder).err()).contains("profile.0.0.0.gz");
    }
  }

  @Test
  void checksAStaticProfileAgainstItsTables() throws IOException {
    assertRefused(pprof(COLLECTIONS), "0.0.0:1: a count alone begins a static profile");
    Path table = folder.resolve("profile.ftab");
    Files.writeString(table, TABLE.replace("\n2\n", "\n2000000000\n"));
    assertRefused(pprof(COLLECTIONS), "ftab:5: the file ends after 2 of 2000000000 functions");
    Files.writeString(table, TABLE.replace('\n', '\r'));
    assertRefused(pprof(COLLECTIONS), "ftab:1: lines end in CR alone");
    Files.writeString(table, "x.dep\n1\n1 main\n");
    assertRefused(pprof(COLLECTIONS), "0.0.0:1: has 2 functions, but the .ftab file has 1");
    Files.writeString(table, TABLE);
    Profiles.write(folder, COLLECTIONS, COLLECTIONS.replace("1 coll", "2 coll\n1 1 1 1 1 A B c"));
    assertRefused(Run.pprof("", folder), "1.0.0: has 2 collections, but");
  }

  @Test
  void survivesRandomDamage() throws IOException {
    Files.writeString(folder.resolve("profile.ftab"), TABLE);
    String withCost = Profiles.withMetadata(CLEAN, Profiles.attribute("XStats probe cost", 9));
    List<String> samples = List.of(CLEAN, withCost, withCost, COLLECTIONS, AGGREGATES);
    List<String> options = List.of("-x -s", "-d -x -n 1", "--tree", "--folded", "-p -e", "--flat");
    Random random = new Random(1);
    int read = 0;
    for (int i = 0; i < 1000; i++) {
      String text = damage(samples.get(random.nextInt(samples.size())), random);
      String option = options.get(random.nextInt(options.size()));
      Run run = Run.pprof(option, Profiles.write(folder, text));
      if (run.status() == 0) {
        read++;
      } else {
        assertWithMessage("%s on %s", option, text)
            .that(run.err())
            .containsMatch("xstats: \\S.*profile.0.0.0:\\d+: [^\n]*\n$");
      }
    }
    assertThat(read).isGreaterThan(100);
  }

  private static String damage(String text, Random random) {
    List<String> noises =
        List.of(
            "",
            "\"",
            " ",
            "\n",
            "\r",
            "\0",
            "0",
            "-",
            ".",
            "E308",
            "E-320",
            "9999999999",
            " => ",
            "[{",
            "}]",
            "#",
            "<",
            "&",
            "é");
    StringBuilder damaged = new StringBuilder(text);
    for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
      int at = random.nextInt(damaged.length());
      int length = random.nextInt(3) * random.nextInt(4);
      damaged.replace(at, at + length, noises.get(random.nextInt(noises.size())));
    }
    return damaged.toString();
  }
}
