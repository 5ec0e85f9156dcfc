package dev.xstats.processor.javac;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.processor.javac.InlineSources.assertOnlyError;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xstats.StatValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows on methods, constructors and parameters. */
class MemberRowsTest {
  private Build build;

  @BeforeEach
  void makeBuild(@TempDir Path folder) {
    build = new Build(folder);
  }

  private Program program(String source) throws IOException {
    build.javac("-Xlint:all,-path", build.source("Main", source)).assertClean();
    return new Program(build);
  }

  private static List<Long> figures(StatValue value) {
    return List.of(value.count(), value.sum(), value.min(), value.max());
  }

  @Test
  void shouldRecordCallsArgumentsAndResults() throws Exception {
    try (Program program =
        program(
            """
            class Main {
              @Counter void pollAll() {}
              @IntVal boolean isReady(int n) { return n > 0; }
              @IntVal @TimeVal(name = "READ_TIME") static long read(double pad, @IntVal short size) {
                size++;
                if (size < 0) throw new IllegalStateException();
                return size * 10L;
              }
              static void run() {
                Main main = new Main();
                main.pollAll();
                main.isReady(0);
                main.isReady(7);
                read(0, (short) 4);
                try { read(0, (short) -9); } catch (IllegalStateException e) { main.pollAll(); }
              }
            }""")) {
      program.run();

      assertThat(program.read("MainStats", "POLL_ALL").count()).isEqualTo(2);
      assertThat(figures(program.read("MainStats", "IS_READY"))).isEqualTo(List.of(2L, 1L, 0L, 1L));
      assertThat(figures(program.read("MainStats", "READ_SIZE")))
          .isEqualTo(List.of(2L, -5L, -9L, 4L));
      assertThat(figures(program.read("MainStats", "READ"))).isEqualTo(List.of(1L, 50L, 50L, 50L));
      assertThat(program.read("MainStats", "READ_TIME").count()).isEqualTo(2);
      assertThat(program.events().subList(3, 6))
          .containsExactly("READ_SIZE Main.java:5", "READ_TIME Main.java:5", "READ Main.java:5")
          .inOrder();
    }
  }

  @Test
  void shouldSplitByAnEnumSampleAndCountCallsInFlight() throws Exception {
    try (Program program =
        program(
            """
            class Main {
              enum Op { GET, PUT }
              @Counter(by = Op.class, name = "CALLS") @Gauge(by = Op.class, name = "OPEN")
              @TimeVal(by = Op.class, sampleEvery = 4, name = "TIME")
              @IntVal(by = Op.class, percentiles = true, name = "RESULT")
              int serve(@IntVal(by = Op.class, name = "DEPTH") long depth, Op op) {
                if (depth > 1) serve(depth - 1, op);
                op = Op.GET;
                if (depth < 0) throw new IllegalStateException();
                return 7;
              }
              static String run() {
                dev.xstats.XStats.setTraceMask("none");
                new Main().serve(3, Op.PUT);
                try { new Main().serve(-1, null); } catch (IllegalStateException e) { }
                return MainStats.CALLS.read().by(Op.PUT).count() + " of " + MainStats.CALLS.read().count()
                    + ", timed " + MainStats.TIME.read().by(Op.PUT).count()
                    + ", sum " + MainStats.DEPTH.read().by(Op.PUT).sum()
                    + ", median " + MainStats.RESULT.read().by(Op.PUT).percentile(50)
                    + ", open " + MainStats.OPEN.read().current() + " of " + MainStats.OPEN.read().by(Op.PUT).max();
              }
            }""")) {
      assertThat(program.run()).isEqualTo("3 of 4, timed 3, sum 6, median 7, open 0 of 3");
    }
  }

  @Test
  void shouldWeaveEveryKindOfType() throws Exception {
    try (Program program =
        program(
            """
            class Main {
              interface Port { @TimeVal default int open() { return 1; } }
              record Span(int from) { @TimeVal Span { if (from < 0) from = 0; } }
              enum Mode { FAST(5); Mode(@IntVal int cost) {} }
              @StatsTable(className = "Cells") class Cell extends Exception {
                private static final long serialVersionUID = 1;
                @TimeVal Cell(long pad, @IntVal int size) {
                  super(new String(size > 0 ? "a" : "b"));
                }
              }
              static void run() {
                new Port() {}.open();
                new Span(Mode.FAST.ordinal());
                new Main().new Cell(0, 6);
              }
            }""")) {
      program.run();

      assertThat(program.read("PortStats", "OPEN").count()).isEqualTo(1);
      assertThat(program.read("SpanStats", "NEW").count()).isEqualTo(1);
      assertThat(program.read("ModeStats", "NEW_COST").sum()).isEqualTo(5);
      assertThat(program.read("Cells", "NEW").count()).isEqualTo(1);
      assertThat(program.read("Cells", "NEW_SIZE").sum()).isEqualTo(6);
    }
  }

  @Test
  void shouldCountEachRunOfABodyOnceThroughInheritanceSuperAndBridges() throws Exception {
    try (Program program =
        program(
            """
            import java.util.function.Supplier;
            class Main {
              static class Base implements Supplier<String> {
                @TimeVal @Override public String get() { return ""; }
              }
              public static class Heir extends Base {}
              static class Caller extends Base {
                @TimeVal @Override public String get() { return super.get(); }
              }
              static void run() {
                Supplier<?>[] all = {new Base(), new Heir(), new Caller()};
                for (Supplier<?> each : all) each.get();
              }
            }""")) {
      program.run();

      assertThat(program.read("BaseStats", "GET").count()).isEqualTo(3);
      assertThat(program.read("CallerStats", "GET").count()).isEqualTo(1);
    }
  }

  @Test
  void shouldReturnTheSameFutureAndTimeOnlyTheCall() throws Exception {
    String source =
        """
            import java.util.concurrent.CompletableFuture;
            class Main {
              @TimeVal static CompletableFuture<String> fetch(CompletableFuture<String> f) { return f; }
              static boolean run() {
                CompletableFuture<String> pending = new CompletableFuture<>();
                return fetch(pending) == pending && MainStats.FETCH.read().count() == 1;
              }
            }""";
    build.javac("-Werror", build.source("Main", source));
    try (Program program = new Program(build)) {
      assertThat(program.run()).isEqualTo(true);
    }
  }

  @Test
  void shouldKeepTheLinesOfAStackTrace() throws Exception {
    try (Program program =
        program(
            """
            class Main {
              @TimeVal @Counter(name = "FAILS") static void fail() {
                Thread.onSpinWait();
                throw new IllegalStateException();
              }
              static String run() {
                try { fail(); return ""; }
                catch (IllegalStateException e) { return e.getStackTrace()[0] + " " + e.getStackTrace()[1]; }
              }
            }""")) {
      assertThat(program.run())
          .isEqualTo("com.acme.Main.fail(Main.java:4) com.acme.Main.run(Main.java:7)");
    }
  }

  @Test
  void shouldSayInTheBuildAndInTheReportThatRowsAreNotWoven() throws Exception {
    String source =
        "class Main { @Counter static void poll() {} static String run() { poll(); var out = new StringBuilder(); MainStats.dump(out); return out.toString(); } }";
    Build.Result result =
        build.javac("-Axstats.weave=false", "-Werror", build.source("Main", source));

    assertThat(result.status()).isEqualTo(0);
    assertThat(result.output()).containsMatch("\\[XStatsNotWoven\\].*xstats weave");
    try (Program program = new Program(build)) {
      assertThat((String) program.run()).containsMatch("Not counted, not woven: POLL.*weave");
      assertThat(program.read("MainStats", "POLL").collected()).isFalse();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          abstract class Net {        | @Counter @TimeVal(name = "T") abstract void a(); }  | is abstract
          class Net {                 | native void a(@IntVal int n); }                     | is native
          interface Net {             | @TimeVal void a(); }                                | is abstract
          class Net { @Counter void a() {} | @Counter void a(int n) {} }                    | name = "..."
          class Net {                 | @Counter(name = "a b") void a() {} }                | Java identifier
          class Net {                 | @IntVal void a() {} }                               | [XStatsValueType]
          class Net {                 | void a(@IntVal Integer n) {} }                      | [XStatsValueType]
          class Net { void a() { class In { | @Counter void b() {} } } }                    | local or anonymous
          class Net { Object o = new Object() { | void b(@IntVal int n) {} }; }             | local or anonymous
          enum Net { A {              | @Counter void b() {} } }                            | local or anonymous
          class Net { java.util.function.IntConsumer c = | (@IntVal int n) -> {}; }         | lambda
          """)
  void shouldGiveOneErrorOnAPlaceThatCannotBeWoven(String first, String second, String message) {
    assertOnlyError(first + "\n" + second, 2, message);
  }

  @Test
  void shouldNotReplaceTheTableOfAClassFromAnEarlierCompilation() throws IOException {
    String node = " { static class Node { @Counter void visit() {} } }";
    build.javac(build.source("A", "class A" + node)).assertClean();
    String second = build.source("B", "class B" + node);

    assertThat(build.javac(second).output())
        .startsWith(second + ":1: error: [XStatsClassClash] com.acme.A.Node and");
    build.javac(build.source("A", "class A {}"), second).assertClean();
  }

  @Test
  void shouldWorkInACompactSourceFile() throws IOException {
    assumeTrue(Runtime.version().feature() >= 25, "needs JDK 25 or later");
    String source =
        "import dev.xstats.annotations.*; @StatsTable enum Wire { @Counter GET } @Profiled @Counter void main() { WireStats.countGet(); }";

    build.javac(build.file("Hello.java", source)).assertClean();

    assertThat(build.javap("-c", "Hello"))
        .containsMatch("(?s)XStatsRegions.*countMain.*XStatsLink.countGet");
  }

  @Test
  void shouldOnlyWarnOfTheRowsOfALocalEnum() throws IOException {
    Build.Result result =
        build.javac(build.source("Main", "class Main { void a() { enum In { @Counter B } } }"));

    assertThat(result.status()).isEqualTo(0);
    assertThat(result.output()).contains("warning: [XStatsNotWoven] A local or anonymous class");
  }

  @Test
  void shouldRefuseAClassThatJavacFoundByItself() throws IOException {
    build.file("Conduit.java", "class Conduit { @dev.xstats.annotations.Counter void poll() {} }");
    String main = build.file("Main.java", "class Main { Conduit conduit; }");

    Build.Result result = build.javac("-sourcepath", build.folder("src"), main);

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.output()).containsMatch("Conduit.java:1: error: .*javac's input files");
    assertThat(Files.exists(Path.of(build.folder("classes"), "Conduit.class"))).isFalse();
  }
}
