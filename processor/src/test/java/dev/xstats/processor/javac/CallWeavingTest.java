package dev.xstats.processor.javac;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Source lines, guards and removal at the calls of probes. */
class CallWeavingTest {
  private static final String NET =
      "@StatsTable enum Net { @Counter(category = 'A') GET, @IntVal(category = 'P', peer = true) PUT, @TimeVal(category = 'S') WAIT }";

  private static final String PROBES =
      """
      import dev.xstats.Trace;
      class Main {
        static String seen = "";
        static int see(String what) { seen += what; return 1; }
        static String run() {
          NetStats.countGet();
          NetStats.recordPut(see("p"), 3);
          long start = NetStats.startWait();
          NetStats.stopWait(start);
          Trace.printf('G', "secret %d", see("g"));
          new Main().inInstance('x');
          NetStats.trace('G', "table %s", ((Runnable) () -> see("never")).hashCode() * 0 + see("t"));
          if (Trace.enabled('G')) see("e");
          return seen;
        }
        void inInstance(char letter) {
          Trace.message(letter, "message " + see("m"));
          Trace.printf('X', "printf %d", see("f"));
        }
      }""";

  private Build build;

  @BeforeEach
  void makeBuild(@TempDir Path folder) {
    build = new Build(folder);
  }

  private Program program(String source, String... options) throws IOException {
    Stream<String> sources = Stream.of(build.source("Net", NET), build.source("Main", source));
    build.javac(Stream.concat(Stream.of(options), sources).toArray(String[]::new)).assertClean();
    return new Program(build);
  }

  @Test
  void shouldGiveEachEventItsOwnLine() throws Exception {
    try (Program program = program(PROBES)) {
      assertThat(program.run()).isEqualTo("pgmfte");
      assertThat(program.events())
          .containsExactly(
              "GET Main.java:6",
              "PUT Main.java:7",
              "WAIT Main.java:9",
              "secret 1 Main.java:10",
              "message 1 Main.java:17",
              "printf 1 Main.java:18",
              "table 1 Main.java:12")
          .inOrder();
    }
  }

  @Test
  void shouldNameTheFileEvenWithoutDebugInformation() throws Exception {
    try (Program program = program(PROBES, "-g:none")) {
      program.run();
      assertThat(program.events()).contains("GET Main.java:0");
    }
  }

  @Test
  void shouldSkipOnlyTheArgumentsOfMessagesThatAreOff() throws Exception {
    try (Program program = program(PROBES)) {
      program.setMasks("X");
      assertThat(program.run()).isEqualTo("pmf");
    }
  }

  @Test
  void shouldLeaveNothingOfWhatIsCompiledOut() throws Exception {
    try (Program program = program(PROBES, "-Axstats.stats=none", "-Axstats.trace=none")) {
      assertThat(program.run()).isEqualTo("p");
    }
    assertThat(build.javap("-p", "-v", "com.acme.Main"))
        .doesNotContainMatch("dev/xstats|NetStats(\\$\\w+)?\\.(?!class|java)|secret|lambda\\$");
  }

  @Test
  void shouldRemoveOnlyTheLettersThatAreCompiledOut() throws Exception {
    try (Program program = program(PROBES, "-Axstats.stats=A", "-Axstats.trace=XN")) {
      assertThat(program.run()).isEqualTo("pmf");
      assertThat(program.events())
          .containsExactly("message 1 Main.java:17", "printf 1 Main.java:18");
    }
    String code = build.javap("-p", "-c", "com.acme.Main");
    assertThat(code).contains("countGet");
    assertThat(code).doesNotContainMatch("recordPut|Wait|secret|table %s");
  }

  @Test
  void shouldWarnOfAnAssignmentInAMessageAndAlwaysRunIt() throws Exception {
    String main =
        build.source(
            "Main",
            """
            class Main {
              static int run() {
                int i = 0;
                dev.xstats.Trace.printf('G', "%d %d", 1,
                    ++i);
                quiet(new int[1]);
                return i;
              }
              @SuppressWarnings("xstats")
              static void quiet(int[] a) { dev.xstats.Trace.printf('G', "%d", a[0]++); }
            }""");
    for (String mask : List.of("all", "none")) {
      String output = build.javac("-Axstats.trace=" + mask, main).output();
      assertThat(output).startsWith(main + ":5: warning: [XStatsSideEffect]");
      assertThat(output).contains("1 warning");
      try (Program program = new Program(build)) {
        program.setMasks("none");
        assertThat(program.run()).isEqualTo(1);
      }
    }
  }

  @Test
  void shouldCopyTheArgumentsOfAConstantFormatWithNoChangeToItsLine() throws Exception {
    String source =
        """
        import dev.xstats.Trace;
        class Main {
          Main(int n) { Trace.printf('G', "%s", n > 0 ? null : "none"); }
          static int inner() { NetStats.trace('G', "inner %d", 1); return 2; }
          static int fails() { throw new IllegalStateException(); }
          @CallerLine static double blamed(boolean half) { return half ? 0.5 : 1; }
          static void run() {
            long n = 3;
            Trace.printf('G', "%x %x %x %x %c %b %s %s", (byte) -1, (short) -1, -1, -n, 'c', true, 0.1f, 0.1);
            Trace.printf('G', "%d %d %s %s", n, n > 2 ? inner() : 0, blamed(n > 2), Thread.State.NEW);
            NetStats.trace('G', "%d %s %.1f", n, new StringBuilder(n > 2 ? "a" : "b"), 1.25f);
            try { Trace.printf('G', "%d %d", n, fails()); } catch (IllegalStateException e) { new Main(1); }
          }
        }""";
    try (Program program = program(source)) {
      program.run();
      assertThat(program.events())
          .containsExactly(
              "ff ffff ffffffff fffffffffffffffd c true 0.1 0.1 Main.java:9",
              "inner 1 Main.java:4",
              "3 2 0.5 NEW Main.java:10",
              "3 a 1.3 Main.java:11",
              "null Main.java:3")
          .inOrder();
    }
    assertThat(build.javap("-p", "-c", "com.acme.Main").split("beginMessage", -1)).hasLength(7);
  }

  @Test
  void shouldGoOnWithARuntimeThatIsTooOldForAMessage() throws Exception {
    String source =
        "class Main { static int run() { dev.xstats.Trace.printf('G', \"%d\", 7L); return 1; } }";
    build.javac(build.source("Main", source)).assertClean();
    Path main = Path.of(build.folder("classes"), "com/acme/Main.class");
    String code = Files.readString(main, ISO_8859_1);
    assertThat(code).contains("beginMessage");
    Files.writeString(main, code.replace("beginMessage", "isNotInThere"), ISO_8859_1);

    try (Program program = new Program(build)) {
      assertThat(program.run()).isEqualTo(1);
      assertThat(program.events()).isEmpty();
    }
  }

  @Test
  void shouldBlameTheOutermostWovenCallerUnlessALineIsFrozen() throws Exception {
    try (Program program =
        program(
            """
            import dev.xstats.SourceLine;
            class Main {
              interface Link<T> { @CallerLine void send(T what); }
              static class Base { @CallerLine void put(int n) { NetStats.recordPut(10 / n); } }
              static class Conduit extends Base implements Link<String> {
                @Override public void send(String what) { put(1); }
              }
              static void run() {
                Conduit conduit = new Conduit();
                Link<String> link = conduit;
                conduit.put(1);
                link.send("");
                conduit.send("");
                try { conduit.put(0); } catch (ArithmeticException e) { NetStats.countGet(); }
                java.util.function.IntConsumer reference = conduit::put;
                reference.accept(1);
                SourceLine.set("Set.java", 1);
                conduit.put(1);
                NetStats.countGet();
                SourceLine.freeze();
                conduit.put(1);
                SourceLine.unfreeze();
                SourceLine.clear();
              }
            }""")) {
      program.run();
      assertThat(program.events())
          .containsExactly(
              "PUT Main.java:11",
              "PUT Main.java:12",
              "PUT Main.java:6",
              "GET Main.java:14",
              "PUT Main.java:4",
              "PUT Main.java:18",
              "GET Set.java:1",
              "PUT Set.java:1")
          .inOrder();
    }
  }

  @Test
  void shouldBlameTheClosingOfAResourceAndKeepCallersLinesUnderANarrowMask() throws Exception {
    try (Program program =
        program(
            """
            class Main implements AutoCloseable {
              @CallerLine @Override public void close() { dev.xstats.Trace.message('G', "closed"); }
              static void run() {
                try (Main main = new Main()) { main.hashCode(); }
              }
            }""",
            "-Axstats.trace=G")) {
      program.run();
      assertThat(program.events()).containsExactly("closed Main.java:4");
    }
  }

  @Test
  void shouldLeaveOrdinaryMistakesToJavac() throws IOException {
    String main =
        build.source(
            "Main",
            """
            class Main {
              void run() {
                @SuppressWarnings(unchecked) Runnable r = () -> dev.xstats.Trace.printf('G', "%d");
                @IntVal int local = 0;
                dev.xstats.Trace.printf('G', unknown, new Unknown());
                try (Unknown u = null) { NetStats.countNothing(); }
              }
            }""");
    Build.Result result = build.javac(build.source("Net", NET), main);

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.output()).doesNotContainMatch("Exception|error: \\[XStats");
  }

  @Test
  void shouldWeaveCallsOfALibraryThatWasBuiltBefore() throws Exception {
    String library = "class Library { @CallerLine static void put() { NetStats.recordPut(1); } }";
    build
        .javac(
            "-Axstats.stats=P",
            "-Axstats.trace=PN",
            build.source("Net", NET),
            build.source("Library", library))
        .assertClean();
    String main = "class Main { static void run() {\nLibrary.put();\nNetStats.countGet(); } }";
    build.javac(build.source("Main", main)).assertClean();

    try (Program program = new Program(build)) {
      program.run();
      assertThat(program.events()).containsExactly("PUT Main.java:2");
    }
    assertThat(build.javap("-p", "-c", "com.acme.Main")).doesNotContain("countGet");
  }

  @Test
  void shouldWeaveTheProbesOfAnInstance() throws Exception {
    String source =
        """
        class Main {
          enum Op { GET }
          @StatsTable(instances = true) enum Port { @IntVal(category = 'P', by = Op.class) PUT, @Counter GET }
          static long run() {
            PortStats.Instance eth0 = PortStats.instance("eth0");
            eth0.recordPut(Op.GET, 5);
            eth0.countGet();
            eth0.close();
            try {
              ((PortStats.Instance) null).recordPut(Op.GET, 1);
            } catch (NullPointerException e) {
              if (e.getStackTrace()[0].getMethodName().equals("run")) return PortStats.PUT.read().sum();
            }
            return 0;
          }
        }""";
    try (Program program = program(source, "-Axstats.stats=P", "-Axstats.trace=PN")) {
      assertThat(program.run()).isEqualTo(5);
      assertThat(program.events()).hasSize(1);
      assertThat(program.events().get(0)).endsWith(" Main.java:6");
    }
    assertThat(build.javap("-p", "-c", "com.acme.Main")).doesNotContain("countGet");
  }

  @Test
  void shouldKeepTheDefaultSerialVersion() throws Exception {
    String source =
        "class Main implements java.io.Serializable { @TimeVal void a() { dev.xstats.Trace.message('G', \"\"); } static long run() { return java.io.ObjectStreamClass.lookup(Main.class).getSerialVersionUID(); } }";
    Object woven;
    try (Program program = program(source)) {
      woven = program.run();
    }
    assertThat(build.javac("-Axstats.weave=false", build.source("Main", source)).status())
        .isEqualTo(0);
    try (Program program = new Program(build)) {
      assertThat(program.run()).isEqualTo(woven);
    }
  }
}
