package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Holds a written set to what the Projections viewer needs, without the product's reader. */
final class ProjectionsRules {
  private static final Map<Integer, Integer> FIELDS =
      Map.of(1, 7, 2, 12, 3, 7, 13, 4, 20, 8, 27, 2, 32, 5, 98, 5, 100, 5, 28, 2);
  private static final Map<Integer, Integer> TIME_FIELD =
      Map.of(1, 3, 2, 3, 3, 3, 20, 3, 13, 2, 27, 2, 98, 2, 100, 2);

  private final Map<String, Integer> totals = new HashMap<>();
  private final Map<String, Integer> declared = new HashMap<>();
  private final Set<String> sends = new HashSet<>();
  private final Set<String> causes = new HashSet<>();
  private long endTime;

  private ProjectionsRules() {}

  static void check(Path folder) throws IOException {
    ProjectionsRules rules = new ProjectionsRules();
    List<String> sts = lines(folder.resolve("timeline.sts"));
    assertThat(sts.get(1)).isEqualTo("VERSION 11.0");
    assertThat(sts.get(sts.size() - 1)).isEqualTo("END");
    sts.forEach(rules::checkDeclaration);
    String end = lines(folder.resolve("timeline.projrc")).get(0);
    assertThat(end).matches("RC_GLOBAL_END_TIME [1-9]\\d*");
    rules.endTime = Long.parseLong(end.split(" ", -1)[1]);
    int processors = rules.totals.get("PROCESSORS");
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files.count()).isEqualTo(processors + 2);
    }
    for (int pe = 0; pe < processors; pe++) {
      rules.checkLog(pe, lines(folder.resolve("timeline." + pe + ".log")));
    }
    assertThat(rules.sends).containsAtLeastElementsIn(rules.causes);
  }

  private static List<String> lines(Path file) throws IOException {
    String text = Files.readString(file, US_ASCII);
    assertThat(text).doesNotContainMatch("[^ -~\n]|\n\n");
    assertThat(text).endsWith("\n");
    return text.lines().toList();
  }

  private void checkDeclaration(String line) {
    String[] words = line.split(" ", -1);
    switch (words[0]) {
      case "CHARE" -> {
        assertThat(line).matches("CHARE \\d+ \"[^\"]*\" -1");
        declare("TOTAL_CHARES", words[1]);
      }
      case "ENTRY" -> {
        assertThat(line).matches("ENTRY CHARE \\d+ \"[^\"]*\" \\d+ 0");
        assertThat(line.contains("(") && !line.contains(")")).isFalse();
        use("TOTAL_CHARES", words[words.length - 2]);
        declare("TOTAL_EPS", words[2]);
      }
      case "EVENT" -> declare("TOTAL_EVENTS", words[1]);
      case "STAT" -> declare("TOTAL_STATS", words[1]);
      case "MESSAGE" -> declare("TOTAL_MSGS", words[1]);
      default -> {
        if (line.matches("(TOTAL_\\w+|PROCESSORS) \\d+")) {
          totals.put(words[0], Integer.valueOf(words[1]));
        }
      }
    }
  }

  private void declare(String total, String id) {
    assertThat(Integer.valueOf(id)).isEqualTo(declared.merge(total, 1, Integer::sum) - 1);
    assertThat(Integer.valueOf(id)).isLessThan(totals.get(total));
  }

  private void use(String total, String id) {
    assertThat(Integer.valueOf(id)).isLessThan(declared.get(total));
  }

  private void checkLog(int pe, List<String> lines) {
    assertThat(lines.get(0)).isEqualTo("PROJECTIONS-RECORD " + (lines.size() - 1));
    assertThat(lines.get(1)).matches("6 \\d+");
    assertThat(lines.get(lines.size() - 1)).matches("7 \\d+");
    long now = 0;
    String bar = "";
    List<String> pair = new ArrayList<>();
    for (String line : lines.subList(1, lines.size())) {
      String[] fields = line.split(" ", -1);
      int code = Integer.parseInt(fields[0]);
      checkFields(pe, code, fields, line);
      if (code == 100 || !pair.isEmpty()) {
        pair.add(code + " " + fields[1] + " " + fields[3]);
        if (pair.size() == 1) {
          continue;
        }
        assertThat(pair.get(1)).isEqualTo(pair.get(0));
        pair.clear();
      }
      long time = Long.parseLong(fields[TIME_FIELD.getOrDefault(code, 1)]);
      assertWithMessage(line).that(time >= now && time <= endTime).isTrue();
      now = time;
      if (code == 2 || code == 14) {
        assertWithMessage("entries do not nest: %s", line).that(bar).isEmpty();
        bar = code == 2 ? fields[2] : "idle";
      } else if (code == 3 || code == 15) {
        assertWithMessage(line).that(bar).isEqualTo(code == 3 ? fields[2] : "idle");
        bar = "";
      }
    }
    assertThat(bar).isEmpty();
  }

  private void checkFields(int pe, int code, String[] fields, String line) {
    assertThat(code).isNoneOf(10, 22, 23);
    assertWithMessage(line).that(fields.length).isGreaterThan(FIELDS.getOrDefault(code, 1));
    if (code == 28) {
      assertThat(line.split(" ", 4)[3]).hasLength(Integer.parseInt(fields[2]));
      assertThat(line).doesNotContain("<EP");
    } else {
      assertThat(line)
          .matches(code == 32 ? "32 \\d+ -1 -?\\d+(\\.\\d+)? \\d+ \\d+" : "\\d+( -?\\d+)+");
    }
    switch (code) {
      case 1, 20 -> {
        use("TOTAL_EPS", fields[2]);
        assertThat(fields[5]).isEqualTo("" + pe);
        assertThat(sends.add(fields[4] + " " + pe)).isTrue();
      }
      case 2 -> {
        use("TOTAL_EPS", fields[2]);
        if (Integer.parseInt(fields[4]) >= 0) {
          causes.add(fields[4] + " " + fields[5]);
        }
      }
      case 13, 98, 100 -> use("TOTAL_EVENTS", fields[1]);
      case 32 -> use("TOTAL_STATS", fields[5]);
      default -> {}
    }
  }
}
