package dev.xstats.processor.javac;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static dev.xstats.processor.javac.InlineSources.assertOnlyError;
import static dev.xstats.processor.javac.InlineSources.compile;
import static dev.xstats.processor.javac.InlineSources.generated;
import static dev.xstats.processor.javac.InlineSources.source;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What javac says of the options that libraries use. */
class LibraryOptionsTest {
  private static final String OPTIONAL = "-Axstats.optional=true";

  @TempDir Path folder;

  @Test
  void shouldNameTheOptionOnceForAnOldRelease() {
    Compilation compilation =
        compile(
            List.of("--release", "11"),
            source(
                "Net",
                """
                @StatsTable enum Net { @Counter GET }
                @StatsTable enum Disk { @Counter GET }
                class User { void get() { NetStats.countGet(); } }
                """));

    assertThat(compilation).hadErrorContaining(OPTIONAL);
    assertThat(compilation).hadErrorCount(1);
  }

  @Test
  void shouldWarnOfEachDeclarationThatWouldBreakReflection() throws IOException {
    Build build = new Build(folder);
    String file =
        build.source(
            "Lib",
            """
            import dev.xstats.*;
            class Lib {
              Region region;
              java.util.List<StatValue> values() { return null; }
              @SuppressWarnings("xstats") static class Holder { Region region; }
              long body() { StatValue value = null; return value == null ? 0 : value.count(); }
            }
            """);

    String output = build.javac(OPTIONAL, file).output();

    assertThat(output)
        .containsMatch("Lib.java:3: warning: .*the field region names dev.xstats.Region");
    assertThat(output).containsMatch("Lib.java:4: warning: .*names dev.xstats.StatValue");
    assertThat(output).contains("2 warnings");
    build.javac(file).assertClean();
  }

  @Test
  void shouldKeepTheClassOfAPublicTypeInItsPackageIfAsked() throws IOException {
    Compilation compilation =
        compile(
            source("Net", "@StatsTable(packagePrivate = true) public enum Net { @Counter GET }"));

    assertThat(generated(compilation, "com.acme.NetStats")).contains("\nfinal class");
  }

  @ParameterizedTest
  @CsvSource({
    "G1, is not a list of letters",
    "@lend, has the name",
    "Net=G, takes no scope",
    "borrow, @borrow"
  })
  void shouldRefuseABadAlwaysOn(String letters, String message) {
    assertOnlyError(
        """
        @StatsTable(alwaysOn = "%s")
        @StatCategory(letter = 'B', name = "borrow") enum Net { @Counter(category = 'B') GET }
        """
            .formatted(letters),
        1,
        message);
  }
}
