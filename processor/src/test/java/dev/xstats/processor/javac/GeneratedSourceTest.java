package dev.xstats.processor.javac;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static dev.xstats.processor.javac.InlineSources.compile;
import static dev.xstats.processor.javac.InlineSources.generated;
import static dev.xstats.processor.javac.InlineSources.source;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratedSourceTest {
  private static final JavaFileObject NET =
      source(
          "Net",
          """
      /** The network. */
      @StatsTable
      @StatCategory(letter = 'P', name = "puts")
      @Total(category = 'P', kind = StatKind.INT_VAL, label = "puts")
      @Total(category = 'A', kind = StatKind.COUNTER, label = "requests")
      enum Net {
        /** Bytes in each put. */
        @IntVal(category = 'P', desc = "sz", peer = true) PUT,
        /** Time spent waiting for a {@link #PUT}. */
        @TimeVal(category = 'S', desc = "waittime") WAIT,
        /** Active messages sent. */
        @Counter(category = 'A') AM_REQUEST
      }
      """);

  private static final String AWKWARD_ROWS =
      "TABLE TABLE_1 Cell SLOTS SLOT_COUNT dev java com value amount nanos start row out mine CLASS INT putLocal _X _1 $ $L \\u00c9T\\u00c9 String StatRow ValueCell TRACE_GATE category format args peer file line LINKED XStatsLink Probe TARGET instance by delta level name tags letters description Map Enum READY thrown token room factory allocated CellFactory Throwable Registration XStatsTable InstanceState R V index OFF";

  @Test
  void shouldGenerateTheExpectedFileInAnyLocale() throws IOException {
    String expected = JavaFileObjects.forResource("NetStats.java").getCharContent(true).toString();
    Locale original = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr-TR"));
    try {
      assertThat(generated(compile(List.of("-Xdoclint:all"), NET), "com.acme.NetStats"))
          .isEqualTo(expected);
    } finally {
      Locale.setDefault(original);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@Counter",
        "@IntVal(peer=true)",
        "@TimeVal",
        "@Gauge",
        "@Counter(by=Thread.State.class)",
        "@TimeVal(by=Thread.State.class,sampleEvery=2,percentiles=true)"
      })
  void shouldCompileRowsOfAnyName(String kind) {
    String rows = kind + " " + AWKWARD_ROWS.replace(" ", ", " + kind + " ");
    // Names that differ only in case give the same methods, so they need a second table.

    String body =
        "@StatsTable(instances = true) enum Net { %s }\n@StatsTable(instances = true) enum Disk { %s Table, %s cell, %s ROW, %s target, %s slots, %s Instance, %s Guard, %s System, %s FACTORY }"
            .formatted(rows, kind, kind, kind, kind, kind, kind, kind, kind, kind);

    assertThat(compile(List.of("-Xdoclint:all,-missing"), source("Net", body)))
        .succeededWithoutWarnings();
  }

  @Test
  void shouldCompileRowsOfAnyNameForAnOptionalRuntime() {
    String rows = "@IntVal " + AWKWARD_ROWS.replace(" row ", " Row ").replace(" ", ", @IntVal ");
    String body =
        "@StatsTable(instances = true) enum Net { %s }\nclass Row {} class R {} class Object {}"
            .formatted(rows);
    List<String> options = List.of("-Axstats.optional", "-Xdoclint:all,-missing");

    assertThat(compile(options, source("Net", body))).succeededWithoutWarnings();
  }

  @Test
  void shouldCompileBesideClassesOfAnyName() {
    String body =
        """
        @StatsTable enum Table { @Counter GET, @IntVal PUT }
        @StatsTable(className = "Cell") enum String { @Counter GET }
        class Override {} class Appendable {} class SuppressWarnings {} class Object {}
        class MutableCallSite {} class StatRow {} class ThreadCell {} class ValueCell {} class dev {} class java {}
        class Guard {} class Supplier {} class System {} class Throwable {} class LinkageError {}
        """;

    assertThat(compile(List.of("-Xdoclint:all,-missing"), source("Table", body)))
        .succeededWithoutWarnings();
  }

  @Test
  void shouldCompileInTheUnnamedPackage() throws IOException {
    JavaFileObject net =
        JavaFileObjects.forSourceString(
            "Net", "import dev.xstats.annotations.*; @StatsTable enum Net { @Counter GET }");

    assertThat(generated(compile(net), "NetStats")).contains("new Table(3, \"Net\",");
  }

  @Test
  void shouldBeAsVisibleAsTheEnum() throws IOException {
    Compilation compilation =
        compile(
            source(
                "Outer",
                """
        public class Outer {
          @StatsTable public enum Open { @Counter GET }
          @StatsTable private enum Secret { @Counter GET }
          static class Inner { @StatsTable public enum Hidden {} }
        }
        """));

    assertThat(generated(compilation, "com.acme.OpenStats")).contains("\npublic final class");
    assertThat(generated(compilation, "com.acme.SecretStats")).contains("\nfinal class");
    assertThat(generated(compilation, "com.acme.HiddenStats")).contains("\nfinal class");
  }

  @ParameterizedTest
  @CsvSource({
    "AM_REQUEST,AmRequest",
    "putLocal,PutLocal",
    "IO_wait_2,IoWait2",
    "_X,X",
    "getURL,GetURL"
  })
  void shouldDeriveMethodNames(String row, String stem) throws IOException {
    Compilation compilation =
        compile(source("Net", "@StatsTable enum Net { @Counter " + row + " }"));

    assertThat(generated(compilation, "com.acme.NetStats")).contains("void count" + stem + "()");
  }

  @Test
  void shouldKeepTextAsText() throws IOException {
    String literal = "\"=$L %s */ \\\\u002a/ \\\"q\\\" <b> @x \\\\\\u00e9\"";
    Compilation compilation =
        compile(
            source(
                "Net",
                "@Total(category = 'H', kind = StatKind.INT_VAL, label = %s, rate = %s) @StatsTable enum Net { @IntVal(desc = %s) PUT }"
                    .formatted(literal, literal, literal)));

    String source = generated(compilation, "com.acme.NetStats");
    assertThat(source).contains("'H', " + literal + ");");
    assertThat(source).contains("'H', " + literal + ", " + literal + ");");
  }

  @Test
  void shouldCarryJavadocWithoutBreakingItsReferences() throws IOException {
    Compilation compilation =
        compile(
            List.of("-Xdoclint:all,-missing"),
            source(
                "Net",
                """
        import java.util.Map;
        @StatsTable enum Net {
          /**
           * Costs $L and %s in <b>C:\\\\users</b>, \\u00e9.
           * See {@link Map#put(Object, Object)}, {@linkplain #size() the size}, {@link #PUT},
           * {@value #MAX} and {@code {@link Map}}.
           *
           * @see Map
           * @deprecated use another
           */
          @Deprecated @Counter PUT;
          static final int MAX = 1;
          void size() {}
        }
        """));

    String source = generated(compilation, "com.acme.NetStats");
    assertThat(source).contains("* Costs $L and %s in <b>C:\\&#92;users</b>, \\u00e9.\n");
    assertThat(source).contains("* See {@code Map.put(Object, Object)}, the size, {@link #PUT},\n");
    assertThat(source).contains("* {@code MAX} and {@code {@link Map}}.\n");
    assertThat(source).contains("* @see \"Map\"\n");
    assertThat(source).contains("@Deprecated\n  @Summary(\"Costs $L and %s in C:");
  }
}
