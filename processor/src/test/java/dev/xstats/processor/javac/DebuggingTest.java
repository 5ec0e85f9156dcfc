package dev.xstats.processor.javac;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a debugger needs of a woven class. */
class DebuggingTest {
  @TempDir Path folder;

  private static List<String> firstGroups(String regex, String text) {
    return Pattern.compile(regex)
        .matcher(text)
        .results()
        .map((MatchResult m) -> m.group(1))
        .toList();
  }

  /** A breakpoint stops at each entry of its line in the table. */
  @ParameterizedTest
  @ValueSource(strings = {"@TimeVal", "@Counter @Gauge(name = \"OPEN\")", "@Profiled @CallerLine"})
  void shouldStopOnceOnTheFirstLineWithTheParametersInScope(String annotations) throws IOException {
    Build build = new Build(folder);
    String body =
        """
        class Shop {
          %s static int price(String item) {
            int each = item.length();
            return 2 * each;
          }
        }
        """;
    build.javac("-g", build.source("Shop", body.formatted(annotations))).assertClean();

    String listing = build.javap("-l", "-c", "com.acme.Shop");

    List<String> stops = firstGroups("line 3: (\\d+)", listing);
    assertThat(stops).hasSize(1);
    int start = Integer.parseInt(firstGroups("(\\d+) +\\d+ +0 +item ", listing).get(0));
    assertThat(start).isAtMost(Integer.parseInt(stops.get(0)));
  }

  /** The JVM swaps in no class that has gained or lost a member. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void shouldAddNoMemberForAProbeInAMethodsBody(boolean optional) throws IOException {
    Build build = new Build(folder);
    String option = "-Axstats.optional=" + optional;
    String body =
        """
        @StatsTable enum Net { @Counter GET }
        class Api { @CallerLine static void call() {} }
        class Shop { void sell(int n) { %s } }
        """;
    build.javac(option, build.source("Shop", body.formatted(""))).assertClean();
    String before = build.javap("-p", "com.acme.Shop");

    String probes = "dev.xstats.Trace.printf('H', \"%d\", n); NetStats.countGet(); Api.call();";
    build.javac(option, build.source("Shop", body.formatted(probes))).assertClean();

    assertThat(build.javap("-p", "com.acme.Shop")).isEqualTo(before);
    assertThat(before).contains("void sell(int);");
  }
}
