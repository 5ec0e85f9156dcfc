package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares reports on Projections sets with what the viewer's own reader found in them. */
class ProjectionsDataTest {
  private static final Pattern SPANS = Pattern.compile("Spans of rank (\\d+),.*");
  private static final Pattern RECORDS = Pattern.compile("Records of rank (\\d+),.*: (.*)");
  private static final Pattern CALL =
      Pattern.compile("call (\\d+) \\S+ \\S+ (\\S+) (ns|us|ms) \\S+ \\S+ (.*)");

  @TempDir Path folder;

  private static Path data(String name) {
    Path data = Path.of("../../shared/data/projections", name).toAbsolutePath().normalize();
    assumeTrue(Files.isDirectory(data), "the Projections set is not at " + data);
    return data;
  }

  /** In the words of expected-reader.txt. */
  private static List<String> findings(Path set) {
    List<String> findings = new ArrayList<>();
    String pe = null;
    for (String row : Timelines.run("--by-thread", "--top", 1000, set).rows()) {
      Matcher spans = SPANS.matcher(row);
      Matcher records = RECORDS.matcher(row);
      Matcher call = CALL.matcher(row);
      if (spans.matches()) {
        pe = spans.group(1);
      } else if (records.matches()) {
        findings.add("pe %s records {%s}".formatted(records.group(1), records.group(2)));
      } else if (pe != null && call.matches()) {
        int power = 3 * (List.of("ns", "us", "ms").indexOf(call.group(3)) - 1);
        long micros = new BigDecimal(call.group(2)).movePointRight(power).longValueExact();
        findings.add(
            "pe %s entry %s calls=%s us=%s".formatted(pe, call.group(4), call.group(1), micros));
      }
    }
    return findings;
  }

  @Test
  void aThreadThatResumesReceivesNothingAndASendToOneArrivesOnce() {
    String report = Run.xstats("timeline", data("pingpong")).out();
    assertThat(report).containsMatch("within a rank +25 .* 10.879 us");
    assertThat(report).containsMatch("between ranks +130 .* 59.662 us");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hello", "pingpong", "synthetic-minimal"})
  void findsTheRecordsCallsAndTimesThatTheViewerDoes(String name) throws IOException {
    List<String> expected =
        Files.readAllLines(data(name).resolve("expected-reader.txt")).stream()
            .filter(line -> line.matches("pe \\d+ (records|entry) .*"))
            .toList();
    assertThat(expected).isNotEmpty();
    assertThat(findings(data(name))).containsExactlyElementsIn(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"hello", "pingpong", "synthetic-minimal"})
  void conversionsKeepEveryEntry(String name) throws IOException {
    List<String> entries =
        findings(data(name)).stream().filter(line -> line.contains(" entry ")).toList();
    for (String format : List.of("perfetto", "projections")) {
      Path converted = folder.resolve(format);
      assertThat(Timelines.run("--to", format, "-o", converted, data(name)).status()).isEqualTo(0);
      assertThat(findings(converted)).containsAtLeastElementsIn(entries);
    }
    ProjectionsRules.check(folder.resolve("projections"));
    PerfettoRules.check(folder.resolve("perfetto"));
  }
}
