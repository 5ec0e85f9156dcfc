package dev.xstats.processor.javac;

import static com.google.testing.compile.CompilationSubject.assertThat;
import static dev.xstats.processor.javac.InlineSources.assertOnlyError;
import static dev.xstats.processor.javac.InlineSources.compile;
import static dev.xstats.processor.javac.InlineSources.source;

import com.google.testing.compile.Compilation;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowRulesTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      GET                                | [XStatsRowKind] Row GET has no kind; add one of
      @Counter @IntVal GET               | [XStatsRowKind] Row GET has @Counter and @IntVal; keep one
      @Counter(category = 'g') GET       | [XStatsCategory] A category is an upper-case letter; write 'G'
      @Counter(category = '1') GET       | [XStatsCategory] '1' is not a category
      @Counter(category = 0) GET         | [XStatsCategory] U+0000 is not a category
      @Counter(category = 'N') GET       | [XStatsCategory] Category 'N' switches source lines
      @Counter(category = 'n') GET       | [XStatsCategory] Category 'N' switches source lines
      @IntVal(desc = " ") GET            | [XStatsText] The desc is blank
      @IntVal(desc = "a\\nb") GET        | [XStatsText] The desc holds U+000A
      @IntVal PUT2                       | [XStatsMethodClash] Rows PUT_2 and PUT2 both give the method recordPut2
      @IntVal WAIT_NANOS                 | [XStatsMethodClash] Rows WAIT and WAIT_NANOS both give the method recordWaitNanos
      @TimeVal Wait                      | [XStatsMethodClash] Rows WAIT and Wait both give the method startWait
      @Counter __                        | [XStatsRowName] Row __ gives its methods no name
      @Counter NetStats                  | [XStatsRowName] Row NetStats would hide the generated class
      ; @Counter static int polls;       | [XStatsNotConstant] Field polls cannot be a row
      """)
  void shouldRefuseRow(String row, String message) {
    assertOnlyError(
        "@StatsTable enum Net {\n@IntVal PUT_2, @TimeVal WAIT,\n" + row + "\n}", 3, message);
  }

  @Test
  void shouldPointAtTheAnnotationValue() {
    assertOnlyError(
        "@StatsTable enum Net {\n@Counter(\ncategory = 'g')\nGET }", 3, "[XStatsCategory]");
  }

  @Test
  void shouldShowEveryMistakeInOneBuild() {
    JavaFileObject net =
        source("Net", "@StatsTable enum Net {\nGET,\n@Counter(category = '?', desc = \"\") PUT }");
    JavaFileObject disk = source("Disk", "@StatsTable enum Disk {\nREAD }");
    Compilation compilation = compile(net, disk);

    assertThat(compilation).hadErrorCount(4);
    assertThat(compilation).hadErrorContaining("[XStatsRowKind]").inFile(net).onLine(2);
    assertThat(compilation).hadErrorContaining("[XStatsCategory]").inFile(net).onLine(3);
    assertThat(compilation).hadErrorContaining("[XStatsText]").inFile(net).onLine(3);
    assertThat(compilation).hadErrorContaining("[XStatsRowKind]").inFile(disk).onLine(2);
  }

  @Test
  void shouldNotReportTheUsesOfABadRow() {
    JavaFileObject net = source("Net", "@StatsTable enum Net {\nGET }");
    JavaFileObject user =
        source(
            "User",
            """
        import static com.acme.NetStats.GET;
        import static com.acme.NetStats.countGet;
        class User { NetStats field; void run() { countGet(); GET.read(); } }
        """);

    assertOnlyError(compile(user, net), net, 2, "[XStatsRowKind]");
  }
}
