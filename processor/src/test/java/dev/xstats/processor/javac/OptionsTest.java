package dev.xstats.processor.javac;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static dev.xstats.processor.javac.InlineSources.compile;
import static dev.xstats.processor.javac.InlineSources.generated;
import static dev.xstats.processor.javac.InlineSources.source;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.util.List;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest {
  private static final JavaFileObject PLAIN = source("Plain", "class Plain {}");
  private static final JavaFileObject NET =
      source(
          "Net",
          """
      @StatsTable enum Net {
        @TimeVal(category = 'S') WAIT, @IntVal(category = 'P') PUT, @Counter(category = 'U') USER
      }
      """);

  @Test
  void shouldAcceptOptionsWhereThereIsNoTable() {
    assertThat(compile(List.of("-Axstats.stats=GP"), PLAIN)).succeededWithoutWarnings();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Axstats.stats=G1", "-Axstats.trace=P;X", "-Axstats.profile"})
  void shouldRefuseABadMaskOnce(String option) {
    Compilation compilation = compile(List.of(option), NET);

    assertThat(compilation).hadErrorCount(1);
    assertThat(compilation).hadErrorContaining("[XStatsMask] " + option);
  }

  @Test
  void shouldListTheOptionsWhenOneIsMisspelt() {
    Compilation compilation = compile(List.of("-Axstats.stat=GP"), PLAIN);

    assertThat(compilation).hadWarningCount(1);
    assertThat(compilation)
        .hadWarningContaining(
            "[XStatsOption] -Axstats.stat is not an option and has no effect; the options are -Axstats.stats,");
  }

  @Test
  void shouldKeepOnlyTheFieldOfACompiledOutRow() throws IOException {
    String source = generateWith("-Axstats.stats=all;Net=P", "-Axstats.trace=none");

    assertThat(source).contains("\"com.acme.Net\", \"ABCDEFGHIJKLMNOQRSTVWXYZ\"");
    assertThat(source).contains("StatRow WAIT = TABLE.timeVal(");
    assertThat(source).contains("startWait() {\n    return 0;\n  }");
    assertThat(source).contains("stopWait(long start) {\n  }");
    assertThat(source).contains("recordWaitNanos(long nanos) {\n  }");
    assertThat(source).doesNotContain("ValueCell wait");
    assertThat(source).contains("case 1: return put;");
    assertThat(source).contains("case 2: return user;");
  }

  @Test
  void shouldLeaveOutTheCellWhenNothingIsCounted() throws IOException {
    assertThat(generateWith("-Axstats.stats=none")).doesNotContain("Cell");
  }

  @Test
  void shouldStillTraceARowThatIsNotCounted() throws IOException {
    String source = generateWith("-Axstats.stats=none");

    assertThat(source).contains("int line) {\n    TABLE.traceValue(PUT, value, file, line);\n  }");
    assertThat(source).contains("return TABLE.start(WAIT);");
    assertThat(source).contains("if (TABLE.isRunning(WAIT, start))");
  }

  @Test
  void shouldTraceOnlyTheChosenLettersAndNeverRowsInU() throws IOException {
    String source = generateWith("-Axstats.trace=S");

    assertThat(source).contains("\"\", \"ABCDEFGHIJKLMNOPQRTVWXYZ\");");
    assertThat(source).contains("TABLE.traceTime(WAIT, nanos, file, line);");
    assertThat(source).doesNotContain("traceValue");
    assertThat(source).doesNotContain("traceCount");
  }

  @Test
  void shouldLeaveOutTheGateWhenNothingIsTraced() throws IOException {
    String source = generateWith("-Axstats.trace=none");

    assertThat(source).doesNotContain("TRACE_GATE");
    assertThat(source).contains("Object... args) {\n  }");
  }

  private static String generateWith(String... options) throws IOException {
    return generated(compile(List.of(options), NET), "com.acme.NetStats");
  }
}
