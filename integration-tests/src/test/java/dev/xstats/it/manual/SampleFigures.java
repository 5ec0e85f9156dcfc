package dev.xstats.it.manual;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.support.Built;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import dev.xstats.it.support.ReportSchema;
import dev.xstats.it.support.Xstats;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What the manual says of the samples that a recipe's patterns cannot. */
final class SampleFigures {
  private SampleFigures() {}

  static void check(String recipe, Outcome outcome, Project project) {
    switch (recipe) {
      case "tracing.sh" -> heatBlamesItsShifts(outcome.out());
      case "weaving.sh" -> bankIsBlamedForItsStore(project.read("target/bank.txt"));
      case "profiling.sh" -> oneSolverThreadHasMostEntries(outcome.out());
      case "tasks.sh" -> grainsDiffer(outcome.out());
      case "reports.sh" ->
          assertThat(
                  ReportSchema.check(project.read("out/base/stats-3.json")).get("jobId").isString())
              .isTrue();
      default -> {}
    }
  }

  private static void heatBlamesItsShifts(String out) {
    List<String> shifts =
        linesWith("team.shift(", "heat/Heat.java").stream()
            .map(line -> "Heat.java " + line + " GLOBAL 512 B 512 B 512 B 100.00 K 200")
            .toList();
    assertThat(shifts).hasSize(2);
    assertThat(Xstats.cells(out)).containsAtLeastElementsIn(shifts);
  }

  private static void bankIsBlamedForItsStore(String trace) {
    assertThat(matches("\\[(\\S+:\\d+)\\]", trace).stream().distinct().toList())
        .containsExactlyElementsIn(
            linesWith("balances.", "store/Bank.java").stream()
                .map(line -> "Bank.java:" + line)
                .toList());
  }

  private static void oneSolverThreadHasMostEntries(String out) {
    List<Double> entries = numbers("(\\S+) +0  entries swept", out).stream().sorted().toList();
    assertThat(entries).hasSize(4);
    assertThat(entries.get(3)).isGreaterThan(entries.get(0) + entries.get(1) + entries.get(2));
  }

  private static void grainsDiffer(String out) {
    List<Double> granularities = numbers("granularity \\[s] +(\\S+)", out);
    assertThat(granularities.get(1)).isGreaterThan(20 * granularities.get(0));
    assertThat(out).doesNotContain("out-of-order");
  }

  private static List<Integer> linesWith(String text, String sample) {
    List<String> lines =
        new Project(Built.ROOT)
            .read("samples/src/main/java/dev/xstats/samples/" + sample)
            .lines()
            .toList();
    return IntStream.rangeClosed(1, lines.size())
        .filter(line -> lines.get(line - 1).contains(text))
        .boxed()
        .toList();
  }

  private static List<Double> numbers(String regex, String text) {
    return matches(regex, text).stream().map(Double::valueOf).toList();
  }

  private static List<String> matches(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(found -> found.group(1)).toList();
  }
}
