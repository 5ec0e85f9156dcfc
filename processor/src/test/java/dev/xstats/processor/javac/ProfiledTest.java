package dev.xstats.processor.javac;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.processor.javac.InlineSources.assertOnlyError;
import static dev.xstats.processor.javac.InlineSources.source;

import com.google.testing.compile.Compilation;
import dev.xstats.annotations.Profiled;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.StandardLocation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which methods become regions, and under which names. {@code WovenProfileIT} runs them. */
class ProfiledTest {
  private static final String SOLVER =
      """
      @Profiled(category = 'S') abstract class Solver implements Comparable<Solver> {
        static final long START = System.nanoTime();
        abstract void step();
        public int compareTo(Solver other) { return 0; }
        @Profiled(name = "the sweep") void sweep() { Runnable r = () -> {}; }
        @Profiled(category = 'B') void await(java.util.Map.Entry<?, ?>[] all, long n) {
          dev.xstats.Profile.value('B', "waiting", n);
        }
        static class Plain { void run() {} }
        @Profiled(name = "M") enum Mode { A; void apply() {} }
      }""";

  private Build build;

  @BeforeEach
  void makeBuild(@TempDir Path folder) {
    build = new Build(folder);
  }

  /** Each region as its letter and name. */
  private List<String> regionsOf(String type) throws IOException {
    return Pattern.compile("bipush +(\\d+)\\R.*// String (.*)")
        .matcher(build.javap("-p", "-c", "com.acme." + type + "$XStatsRegions"))
        .results()
        .map(found -> (char) Integer.parseInt(found.group(1)) + " " + found.group(2))
        .toList();
  }

  @Test
  void shouldProfileTheMethodsThatAClassDeclares() throws IOException {
    build.javac("-Xlint:all,-path", build.source("Solver", SOLVER)).assertClean();

    assertThat(regionsOf("Solver"))
        .containsExactly(
            "S com.acme.Solver.compareTo(Solver)",
            "S the sweep",
            "B com.acme.Solver.await(Map.Entry[], long)");
    assertThat(regionsOf("Solver$Mode")).containsExactly("H M.<init>(String, int)", "H M.apply()");
    assertThat(regionsOf("Solver$Plain")).isEmpty();
  }

  @Test
  void shouldLeaveOutWhatTheProfileMaskDoes() throws IOException {
    build.javac("-Axstats.profile=none;Solver=B", build.source("Solver", SOLVER)).assertClean();

    assertThat(regionsOf("Solver")).containsExactly("B com.acme.Solver.await(Map.Entry[], long)");
    assertThat(regionsOf("Solver$Mode")).isEmpty();
    assertThat(build.javap("-p", "-c", "com.acme.Solver")).doesNotContain("Profile.value");
  }

  @Test
  void shouldProfileALocalClassInMemory() {
    Compilation compilation =
        InlineSources.compile(
            source("Net", "class Net { Object o = new Object() { @Profiled void a() {} }; }"));

    assertThat(compilation.diagnostics()).isEmpty();
    assertThat(
            compilation.generatedFile(
                StandardLocation.CLASS_OUTPUT, "com/acme/Net$1$XStatsRegions.class"))
        .isPresent();
  }

  @Test
  void shouldSayThatNothingIsProfiledWithoutWeaving() throws IOException {
    String solver = build.source("Solver", "class Solver { @Profiled void solve() {} }");

    assertThat(build.javac("-Axstats.weave=false", solver).output()).contains("[XStatsNotWoven]");
    assertThat(build.javac("-proc:none", solver).output())
        .contains("warning: [XStatsNotProcessed]");
  }

  @Test
  void shouldWarnWhereOnlyTheAnnotationsAreInReach() throws IOException {
    String solver = build.source("Solver", "class Solver { @Profiled void solve() {} }");

    assertThat(build.javac("-cp", Build.locationOf(Profiled.class).toString(), solver).output())
        .contains("warning: [XStatsMissingRuntime]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          @Profiled abstract void a();          | is abstract
          @Profiled native void a();            | is native
          @Profiled(category = 'h') void a() {} | [XStatsCategory]
          @Profiled(category = 'N') class A {}  | [XStatsCategory]
          """)
  void shouldGiveOneErrorOnTheDeclaration(String member, String message) {
    assertOnlyError("abstract class Net {\n" + member + " }", 2, message);
  }
}
