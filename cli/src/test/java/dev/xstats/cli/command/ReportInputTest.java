package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.cli.command.Reports.counter;
import static dev.xstats.cli.command.Reports.rank;
import static dev.xstats.cli.command.Reports.values;
import static dev.xstats.model.StatKind.INT_VAL;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportInputTest {
  private static final String REPORT =
      rank(0, 1).with(counter("A", 70), values("V", INT_VAL, 3, 5)).text();

  @TempDir Path folder;

  private Path file(String text) {
    return Reports.write(folder.resolve("s.json"), text);
  }

  private static String refusal(Object... args) {
    Run run = Run.xstats(args);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    return run.err();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "count": 70     | "count": "70"           | "70"   | expected a whole number of up to 38 digits in "count", found "70"
          "count": 70     | "count": 7.5            | 7.5    | expected a whole number of up to 38 digits in "count", found 7.5
          "count": 70     | "count": 1e999999999    | 1e9    | expected a whole number of up to 38 digits in "count", found 1E+999999999
          "count": 70     | "count": -1             | -1     | expected 0 or more in "count", found -1
          "count": 70     | "cuont": 70             | {"name": "A" | this object lacks "count"
          "count": 70     | "count": 70, "count": 8 | 8}     | "count" is given twice
          "count": 70     | "count": 70,            | }      | not valid JSON: Unexpected character
          "count": 70     | "count": 70 // more     | //     | not valid JSON: Unexpected character
          "rank": 0       | "rank": 1               | 1,     | expected a number from 0 to 0 in "rank", found 1
          "min": 3        | "min": 6                | 6,     | the minimum 6 is above the maximum 5
          "count": 2      | "count": 4              | [[     | the buckets do not add up to the row's 4 values
          [5, 1]          | [2, 1]                  | [2     | bucket 2 follows 3
          "counter"       | "meter"                 | "meter | expected one of [counter, int_val, time_val, gauge] in "kind", found "meter"
          "name": "V"     | "name": "A"             | {"name": "A", "kind": "int | the row "A" is given twice
          """)
  void aHandEditIsRefusedWithItsPosition(String from, String to, String blamed, String message) {
    String text = REPORT.replace(from, to);
    int lineStart = text.lastIndexOf('\n', REPORT.indexOf(from)) + 1;
    long line = text.substring(0, lineStart).lines().count() + 1;
    int column = text.indexOf(blamed, lineStart) - lineStart + 1;
    String error = refusal("summary", file(text));
    assertThat(error)
        .startsWith("xstats: " + file(text) + ":" + line + ":" + column + ": " + message);
    assertThat(error).doesNotContain("Feature");
  }

  @Test
  void aTruncatedReportIsRefusedWithItsPosition() {
    for (int length = 1; length < REPORT.length() - 1; length += 13) {
      String truncated = REPORT.substring(0, length);
      Path file = file(truncated);
      assertThat(refusal("summary", folder))
          .containsMatch(
              Pattern.quote(file + ":" + truncated.split("\n", -1).length + ":") + "\\d+: ");
    }
    assertThat(refusal("env", file(REPORT.substring(0, 40)))).endsWith(": the file is cut here\n");
    assertThat(refusal("env", file(""))).endsWith("s.json:1:1: the file is empty\n");
    assertThat(refusal("env", file(REPORT + REPORT)))
        .endsWith(":1: more text follows the report\n");
  }

  @Test
  void readsGzipAndSaysWhenItIsTruncated() throws IOException {
    Path zipped = folder.resolve("s.json.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
      out.write(REPORT.getBytes(UTF_8));
    }
    assertThat(Run.xstats("summary", folder).rows()).contains("A count 70");
    byte[] whole = Files.readAllBytes(zipped);
    for (int length : List.of(4, 20, whole.length / 2, whole.length - 2)) {
      Files.write(zipped, Arrays.copyOf(whole, length));
      assertThat(refusal("summary", folder)).containsMatch("gz:\\d+:\\d+: the file is cut here");
    }
  }

  @Test
  void aNewerVersionIsRefusedWhateverItHolds() {
    assertThat(refusal("summary", file("{\"version\": 2, \"format\": \"xstats-report\"}")))
        .endsWith(
            "s.json: the report has format version 2, and this xstats reads up to version 1;"
                + " use a newer xstats\n");
  }

  @Test
  void whatOtherToolsDoToJsonChangesNothing() throws IOException {
    Run clean = Run.xstats("summary", file(REPORT));
    for (String text :
        List.of(
            "\uFEFF" + REPORT.replace("\n", "\r\n"),
            REPORT.replaceAll("\\s*\n\\s*", ""),
            REPORT.replace("\"count\": 70", "\"count\": 7.0e1"),
            REPORT.replace("{\n", "{\"added\": [{\"format\": null}],\n"))) {
      file(text);
      assertThat(Run.xstats("summary", folder)).isEqualTo(clean);
    }
    Files.writeString(folder.resolve("s.json"), REPORT, UTF_16);
    assertThat(Run.xstats("summary", folder)).isEqualTo(clean);
  }

  @Test
  void aFolderMayHoldOtherFilesButANamedOneMustBeAReport() {
    file(REPORT);
    Path text = Reports.write(folder.resolve("stats.txt"), "0> Program app.Main\n");
    Path other = Reports.write(folder.resolve("sum.json"), "{\"format\": \"xstats-summary\"}");
    Reports.write(folder.resolve(".s.json.12.tmp"), REPORT);
    Run run = Run.xstats("summary", folder);
    assertThat(run.rows()).contains("A count 70");
    assertThat(run.err()).endsWith("as not JSON reports: .s.json.12.tmp, sum.json\n");
    assertThat(refusal("summary", text)).contains("XSTATS_STATSFILE ends in .json");
    assertThat(refusal("summary", other)).contains("sum.json:1:1: not an XStats report");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          summary | "program": "app.Main" | "program": "app.Other" | %s and %s are of different programs: app.Main and app.Other
          env     | "program": "app.Main" | "program": "app.Other" | %s and %s are of different programs: app.Main and app.Other
          diff    | "program": "app.Main" | "program": "app.Other" | %s and %s are of different programs: app.Main and app.Other
          summary | "name": "A" | "name": "B" | %s and %s are of different programs: they declare the table app.Net differently
          summary | "rank": 1   | "rank": 0   | rank 0 is in both %s and %s
          env     | "rank": 1   | "rank": 0   | rank 0 is in both %s and %s
          summary | "size": 2   | "size": 4   | %s and %s are of different runs, with 2 and 4 ranks
          """)
  void reportsThatDoNotBelongTogetherAreBothNamed(
      String command, String from, String to, String message) {
    Path first = rank(0, 2).with(counter("A", 1)).in(folder);
    Path second = file(rank(1, 2).with(counter("A", 1)).text().replace(from, to));
    assertThat(refusal(command, first, second))
        .endsWith("xstats: " + message.formatted(first, second) + "\n");
  }

  @Test
  void warnsOfUnfinishedRanksAndOfAnotherJobsFile() {
    rank(0, 2).in(folder);
    file(rank(1, 2).text().replace("\"final\": true", "\"final\": false").replace("null", "\"8\""));
    Run run = Run.xstats("summary", folder);
    assertThat(run.rows()).contains("Unfinished ranks: 1");
    assertThat(run.err()).containsMatch("before they ended: 1\n.*s-0.json and .*s.json .* job ids");
  }
}
