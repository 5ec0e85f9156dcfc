package dev.xstats.processor.javac;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static dev.xstats.processor.javac.InlineSources.assertOnlyError;
import static dev.xstats.processor.javac.InlineSources.compile;
import static dev.xstats.processor.javac.InlineSources.generated;
import static dev.xstats.processor.javac.InlineSources.source;

import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RowOptionsTest {
  private static final String ENUMS = "enum Op { GET, PUT } enum None {} private enum Secret { A }";

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      @Counter(by = String.class) GET;    | [XStatsBy] by needs an enum with a constant for each part, and java.lang.String is not an enum
      @Counter(by = Op[].class) GET;      | [XStatsBy] by needs an enum with a constant for each part, and com.acme.Net.Op[] is not
      @Gauge(by = None.class) GET;        | [XStatsBy] by needs an enum with a constant for each part, and com.acme.Net.None has none
      @IntVal(by = Secret.class) GET;     | [XStatsBy] NetStats takes Secret as a parameter and cannot see it
      ; @Counter(by = Op.class) void a(int n) {}      | [XStatsBy] On a member, by takes its constant from the one parameter of type Op, and a(int) has 0
      ; @TimeVal(by = Op.class) void a(Op x, Op y) {} | has 2; declare the row in an enum table
      @TimeVal(sampleEvery = 0) GET;      | [XStatsSampleEvery] sampleEvery is 0; give 1 to time every call
      @Gauge(unit = " ") GET;             | [XStatsText] The unit is blank
      @Counter(unit = "a\\nb") GET;       | [XStatsText] The unit holds U+000A
      @Gauge @Counter GET;                | [XStatsRowKind] Row GET has @Counter and @Gauge
      @Gauge Held;                        | [XStatsMethodClash] Rows HELD and Held both give the method addHeld
      ; @Gauge native void a();           | [XStatsNotWoven] a() is native
      """)
  void shouldRefuseRow(String row, String message) {
    assertOnlyError(
        "@StatsTable enum Net { @Gauge HELD,\n" + row + "\n" + ENUMS + " }", 2, message);
  }

  @Test
  void shouldRefuseAClassThatItsOwnInstancesWouldHide() {
    assertOnlyError(
        "@StatsTable(instances = true, className = \"Instance\") enum Net {}",
        1,
        "[XStatsClassName] The generated class uses another type named Instance");
    JavaFileObject net =
        JavaFileObjects.forSourceString(
            "Net",
            "import dev.xstats.annotations.*; enum Instance { A }\n@StatsTable(instances = true) enum Net { @Counter(by = Instance.class) GET }");
    assertOnlyError(compile(net), net, 2, "[XStatsBy] The generated class Instance would hide");
  }

  private static String names(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> prefix + i).collect(Collectors.joining(","));
  }

  @Test
  void shouldRefuseTooManyParts() {
    String table = "@StatsTable enum Net { %s; enum Op { %s } }";
    String row = "\n@Counter(by = Op.class) R";
    assertOnlyError(
        table.formatted(row, names("C", 1_001)),
        2,
        "[XStatsLimit] Op is too large; the limit for by is 1,000 constants");
    assertOnlyError(
        table.formatted(names(row, 21), names("C", 1_000)),
        1,
        "[XStatsLimit] by splits this table's rows into 21,000 parts and the limit is 20,000");
  }

  @Test
  void shouldNotReportTheUsesOfABadTablesInstances() {
    JavaFileObject net = source("Net", "@StatsTable(instances = true) enum Net {\nGET }");
    JavaFileObject user =
        source(
            "User",
            "import static com.acme.NetStats.instance; class User { NetStats.Instance eth0 = instance(\"eth0\"); }");

    assertOnlyError(compile(user, net), net, 2, "[XStatsRowKind]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"stats=all", "stats=none", "trace=none", "stats=none trace=none"})
  void shouldCompileCleanlyUnderAnyMasksAndWithAnyEnum(String masks) {
    JavaFileObject net =
        source(
            "Net",
            """
            @SuppressWarnings("deprecation") @StatsTable(instances = true)
            @Total(category = 'H', kind = StatKind.GAUGE, label = "held") enum Net {
              @Counter(by = Cell.class, unit = "$L */") A,
              @IntVal(by = Instance.class, peer = true, percentiles = true) B,
              @TimeVal(by = Target.class, sampleEvery = 2) C,
              @Gauge(by = Net.class) D,
              @IntVal(percentiles = true) E
            }
            """);
    String options = "-Xdoclint:all,-missing " + masks.replaceAll("\\w+=", "-Axstats.$0");

    JavaFileObject[] files = {
      net,
      source("Cell", "enum Cell { A }"),
      source("Instance", "enum Instance { A }"),
      source("Target", "@Deprecated enum Target { A }")
    };

    assertThat(compile(List.of(options.split(" ")), files)).succeededWithoutWarnings();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Enum", "AutoCloseable"})
  void shouldCompileCleanlyWithAwkwardNames(String className, @TempDir Path folder)
      throws IOException {
    Build build = new Build(folder);
    String source =
        """
        @StatsTable(className = "%s", instances = true) class Net {
          enum Op { GET }
          @Counter(name = "MethodHandles", by = Op.class) void serve(Op op) {}
        }""";

    build.javac("-Xlint:all,-path", build.source("Net", source.formatted(className))).assertClean();
  }

  @Test
  void shouldMarkTheEntryPointsThatMembersCall() throws IOException {
    JavaFileObject db =
        source(
            "Db",
            """
            @StatsTable(instances = true) class Db {
              enum Op { GET }
              @Counter(by = Op.class) @TimeVal(by = Op.class, sampleEvery = 4, name = "T")
              @Gauge(by = Op.class, name = "G")
              void run(@IntVal(by = Op.class, percentiles = true) int size, Op op) {}
            }
            """);

    List<String> marked =
        Pattern.compile(
                "member = \"(.*)\",?\\s+(unstopped = \\d+)?[^p]*public static \\w+ (.*), String file")
            .matcher(
                generated(compile(db), "com.acme.DbStats").replaceAll(",\n\\s+(?=[A-Zil])", ", "))
            .results()
            .map(found -> found.group(1) + "; " + found.group(2) + "; " + found.group(3))
            .toList();

    assertThat(marked)
        .containsExactly(
            "Counter on run; null; countRun(Db.Op by",
            "TimeVal T on run; null; startT(Db.Op by",
            "TimeVal T on run; unstopped = 1; stopT(Db.Op by, long start",
            "Gauge G on run; unstopped = 2; addG(Db.Op by, long delta",
            "Gauge G on run; null; enterG(Db.Op by",
            "IntVal on run parameter 0; null; recordRunSize(Db.Op by, long value");
  }
}
