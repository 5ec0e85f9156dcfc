package dev.xstats.processor.javac;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Methods that weaving would take past a limit. */
class LargeMethodTest {
  private static final String NET = "@StatsTable enum Net { @Counter GET }";

  private Build build;
  private String main;

  @BeforeEach
  void makeBuild(@TempDir Path folder) {
    build = new Build(folder);
  }

  private Build.Result compile(String annotation, String body) throws IOException {
    main =
        build.source(
            "Main",
            "class Main { static int n;\nstatic void small() { NetStats.countGet(); }\n"
                + (annotation + " static void run() {\nsmall();" + body + "} }"));
    return build.javac(build.source("Net", NET), main);
  }

  @ParameterizedTest
  @CsvSource({"2000, Note, '8,000 bytes'", "15000, warning, 64 KB"})
  void shouldKeepCountingWithoutLinesInThatMethodAlone(int calls, String kind, String limit)
      throws Exception {
    Build.Result result = compile("", "NetStats.countGet();".repeat(calls));

    assertThat(result.status()).isEqualTo(0);
    assertThat(result.output()).startsWith(main + ":3: " + kind + ": [XStatsLimit]");
    assertThat(result.output().lines().filter(line -> line.contains(limit)).count()).isEqualTo(1);
    try (Program program = new Program(build)) {
      program.run();
      assertThat(program.read("NetStats", "GET").count()).isEqualTo(calls + 1);
    }
    String code = build.javap("-c", "com.acme.Main");
    assertThat(code.lines().filter(line -> line.contains("XStatsLink")).count()).isEqualTo(1);
  }

  @Test
  void shouldWarnOfARowThatTakesAMethodAwayFromTheJit() throws IOException {
    Build.Result result = compile("@TimeVal", "if (n == 1) return;".repeat(900));

    assertThat(result.output()).startsWith(main + ":3: warning: [XStatsLimit]");
    assertThat(result.output()).contains("1 warning");
  }

  @Test
  void shouldLeaveNoClassWhoseRowsDoNotFit() throws IOException {
    Build.Result result = compile("@TimeVal", "if (n == 1) return;".repeat(6000));

    assertThat(result.output()).startsWith(main + ":3: error: [XStatsNotWoven]");
    assertThat(result.output()).containsMatch("(?s)64 KB.*\n1 error\\s*$");
    assertThat(Files.exists(Path.of(build.folder("classes"), "com/acme/Main.class"))).isFalse();
  }
}
