package dev.xstats.processor.javac;

import static com.google.testing.compile.Compiler.javac;
import static dev.xstats.processor.javac.InlineSources.assertOnlyError;
import static dev.xstats.processor.javac.InlineSources.compile;
import static dev.xstats.processor.javac.InlineSources.source;

import com.google.testing.compile.Compilation;
import dev.xstats.annotations.StatsTable;
import java.util.List;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableRulesTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      @StatsTable class Net { @Counter int polls; }              | [XStatsNotEnum] @StatsTable needs an enum
      enum Net { @Counter GET, @IntVal PUT }                     | [XStatsMissingTable] Net has rows
      @StatCategory(letter = 'P', name = "puts") class Net {}    | [XStatsMissingTable] Net has totals or category names
      @Total(category = 'H', kind = StatKind.COUNTER, label = "x") enum Net {} | add @StatsTable to it
      class Net { @Counter int polls; }                          | [XStatsNotConstant] Field polls
      @StatsTable(className = "a.B") enum Net {}                 | [XStatsClassName] "a.B" cannot name a class
      @StatsTable(className = "int") enum Net {}                 | [XStatsClassName] "int" cannot name a class
      @StatsTable(className = "record") enum Net {}              | [XStatsClassName] "record" cannot name a class
      @StatsTable(className = "<error>") enum Net {}             | [XStatsClassName] "<error>" cannot name a class
      @StatsTable(className = "Table") enum Net {}               | [XStatsClassName] The generated class uses another type
      @StatsTable(className = "Net") enum Net {}                 | [XStatsClassClash] This table generates com.acme.Net,
      """)
  void shouldRefuseDeclaration(String declaration, String message) {
    assertOnlyError("\n" + declaration, 2, message);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      @StatCategory(letter = 'P', name = "again")                     | [XStatsDuplicateCategory] Category 'P' is named twice
      @StatCategory(letter = 'g', name = "gets")                      | [XStatsCategory] A category is an upper-case letter
      @StatCategory(letter = 'G', name = "")                          | [XStatsText] The name is blank
      @Total(category = 'G', kind = StatKind.COUNTER, label = "x")    | [XStatsEmptyTotal] No @Counter row is in category 'G'
      @Total(category = 'P', kind = StatKind.INT_VAL, label = "x")    | [XStatsEmptyTotal] No @IntVal row is in category 'P'
      @Total(category = 'p', kind = StatKind.COUNTER, label = "x")    | [XStatsCategory] A category is an upper-case letter
      @Total(category = 'P', kind = StatKind.COUNTER, label = "\\t!") | [XStatsText] The label holds U+0009
      @Total(category = 'P', kind = StatKind.COUNTER, label = "puts") | [XStatsDuplicateTotal] The total "puts" repeats
      @Total(category = 'P', kind = StatKind.COUNTER, label = "x", rate = "y") | [XStatsRate] A COUNTER total has no rate
      """)
  void shouldRefuseRepeatedAnnotationOnItsOwnLine(String annotation, String message) {
    assertOnlyError(
        """
        @StatCategory(letter = 'P', name = "puts")
        @Total(category = 'P', kind = StatKind.COUNTER, label = "puts")
        %s
        @StatsTable
        enum Net { @Counter(category = 'P') PUT }
        """
            .formatted(annotation),
        3,
        message);
  }

  @Test
  void shouldNotBlameATotalForItsBadRow() {
    assertOnlyError(
        """
        @Total(category = 'P', kind = StatKind.COUNTER, label = "puts")
        @StatsTable enum Net { @Counter(category = 'p') PUT }
        """,
        2,
        "[XStatsCategory]");
  }

  @Test
  void shouldRefuseToReplaceAHandWrittenClass() {
    JavaFileObject net = source("Net", "\n@StatsTable enum Net { @Counter GET }");

    assertOnlyError(
        compile(net, source("NetStats", "class NetStats {}")),
        net,
        2,
        "[XStatsClassClash] This table generates com.acme.NetStats, but that class exists");
  }

  @Test
  void shouldBlameTheSameOfTwoClashingTablesInEitherFileOrder() {
    JavaFileObject first = source("A", "class A { @StatsTable enum Net {} }");
    JavaFileObject second = source("B", "class B {\n@StatsTable enum Net {} }");
    String message = "[XStatsClassClash] com.acme.A.Net and com.acme.B.Net both generate";

    assertOnlyError(compile(first, second), second, 2, message);
    assertOnlyError(compile(second, first), second, 2, message);
  }

  @Test
  void shouldAskOnceForAMissingRuntime() {
    JavaFileObject file = source("Net", "@StatsTable enum Disk {}\n@StatsTable enum Net {}");
    Compilation compilation =
        javac()
            .withProcessors(new TableProcessor())
            .withClasspath(List.of(Build.locationOf(StatsTable.class).toFile()))
            .compile(file);

    assertOnlyError(
        compilation,
        file,
        1,
        "[XStatsMissingRuntime] A table needs the XStats runtime; add dev.xstats:xstats-runtime");
  }
}
