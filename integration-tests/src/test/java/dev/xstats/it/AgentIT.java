package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Profiles;
import dev.xstats.it.support.Project;
import dev.xstats.it.support.QuickJvm;
import dev.xstats.it.support.Unaware;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent, as the option {@code -javaagent} starts it. */
@Execution(ExecutionMode.CONCURRENT)
class AgentIT {
  private static final String AGENT = "-javaagent:" + Built.AGENT;
  private static final String SUM = "lib.Sum.upTo(int)";
  private static final String SUM_SOURCE =
      """
      package lib;

      public class Sum {
        public int upTo(int n) {
          int sum = 0;
          for (int i = 1; i <= n; i++) sum += i;
          return sum;
        }

        public static void main(String[] args) {
          System.out.println(new Sum().upTo(3) + new Sum().upTo(4));
        }
      }
      """;

  private Project project;

  @BeforeEach
  void makeProject(@TempDir Path folder) {
    project = new Project(folder).write("src/lib/Sum.java", SUM_SOURCE);
  }

  private Command java(String methods, Object... arguments) {
    return new Command(project.folder(), Built.jdk("java"), QuickJvm.OPTIONS, List.of(arguments))
        .env("XSTATS_PROFILEMETHODS", methods)
        .env("XSTATS_PROFILEDIR", "profile");
  }

  private long calls(String region) {
    return Profiles.calls(project.folder(), region);
  }

  @Test
  void h2WithEveryMethodWovenAnswersAsWithout() throws IOException {
    String classPath = Unaware.compileIn(project.folder());
    Path input = Files.writeString(project.folder().resolve("input"), "sql 2000\n");

    Outcome woven = java("org.h2.**", AGENT, "-cp", classPath, "app.Main").input(input).run();
    Outcome plain = java("", "-cp", classPath, "app.Main").input(input).run();

    assertThat(woven.succeeded().out()).isEqualTo(plain.quietOut());
    assertThat(woven.out()).startsWith("23505 2000 ");
    assertThat(calls(Unaware.INSERT)).isEqualTo(2000);
    assertThat(woven.onlyWarning()).contains("readBuiltinFunctionIf runs unwoven");
  }

  @Test
  void aNamedModuleIsWoven() {
    project.write("src/module-info.java", "module lib {}").javac("-proc:none").quietOut();

    assertThat(java("lib.*", AGENT, "-p", "out", "-m", "lib/lib.Sum").run().quietOut())
        .isEqualTo("16\n");
    assertThat(calls(SUM)).isEqualTo(2);
  }

  @Test
  void aLoaderThatSeesOnlyTheJdkIsWovenAndCanBeClosedAndCollected() {
    project.javac("-proc:none", "-d", "plugin").quietOut();
    project.write(
        "Host.java",
        """
        import java.lang.ref.WeakReference;
        import java.net.*;

        class Host {
          public static void main(String[] args) throws Exception {
            WeakReference<?> loader = use();
            for (int i = 0; i < 20 && loader.get() != null; i++) System.gc();
            System.out.println(loader.get());
          }

          static WeakReference<?> use() throws Exception {
            var loader = new URLClassLoader(new URL[] {new java.io.File("plugin/").toURI().toURL()}, null);
            Class<?> sum = loader.loadClass("lib.Sum");
            loader.close();
            sum.getMethod("main", String[].class).invoke(null, (Object) new String[0]);
            return new WeakReference<>(loader);
          }
        }
        """);
    project.javacOn(List.of("Host.java"), "-proc:none").quietOut();

    assertThat(java("lib.*", AGENT, "-cp", "out", "Host").run().out()).isEqualTo("16\nnull\n");
    assertThat(calls(SUM)).isEqualTo(2);
  }

  @Test
  void theProgramsOwnRuntimeTakesTheWovenMethodsIntoItsProfile() {
    project.withSources("src").write("src/app/Conduit.java", Project.CONDUIT).javac().quietOut();

    java("app.**", AGENT, "-cp", Built.path("out", Built.RUNTIME), "app.Conduit").run().quietOut();

    assertThat(project.read("profile/profile.0.0.0"))
        .contains("\"app.Conduit.main(String[]) => app.Conduit.poll()\" 2 ");
    assertThat(project.read("profile/profile.0.0.0")).doesNotContainMatch("(Net|Conduit)Stats");
  }

  @Test
  void aRuntimeThatIsTooOldIsLeftToTheProgram() throws IOException {
    Path older = Files.copy(Built.RUNTIME, project.folder().resolve("older.jar"));
    try (FileSystem jar = FileSystems.newFileSystem(older)) {
      Files.delete(jar.getPath("dev/xstats/link/Guard.class"));
    }
    project.write(
        "src/Main.java",
        """
        class Main {
          public static void main(String[] args) {
            lib.Sum.main(args);
            System.out.println(dev.xstats.XStats.class.getProtectionDomain().getCodeSource().getLocation());
          }
        }
        """);
    project.javac("-proc:none").quietOut();

    Outcome outcome =
        java("lib.*", AGENT, "-cp", Built.path("out", older), "Main").run().succeeded();

    assertThat(outcome.out()).endsWith("older.jar\n");
    assertThat(outcome.onlyWarning()).contains("is too old for the agent");
    assertThat(calls(SUM)).isEqualTo(2);
  }

  @Test
  void optionalProbesWakeWhereTheProgramHasNoRuntime() {
    String out =
        java(
                "",
                AGENT,
                "-Dxstats.statsfile=stdout",
                "-cp",
                Built.POOL,
                "dev.xstats.samples.pool.Demo")
            .run()
            .quietOut();

    assertThat(out).contains("busy: 1000 borrowed, 2 created, at most 2 out\n");
    assertThat(out).containsMatch("BORROW cnt: +1001\n");
    assertThat(calls("dev.xstats.samples.pool.Pool.borrow()")).isEqualTo(1001);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void jacocoAndMockitoWorkBesideIt(boolean isFirst) {
    String mockito =
        Built.path(
            Built.jarOf("org.mockito.Mockito"),
            Built.jarOf("net.bytebuddy.ByteBuddy"),
            Built.jarOf("net.bytebuddy.agent.ByteBuddyAgent"),
            Built.jarOf("org.objenesis.Objenesis"));
    project.write(
        "src/Main.java",
        """
        import static org.mockito.Mockito.*;

        class Main {
          public static void main(String[] args) {
            lib.Sum mock = mock(lib.Sum.class);
            when(mock.upTo(3)).thenReturn(-1);
            System.out.println(mock.upTo(3));
            lib.Sum.main(args);
          }
        }
        """);
    project.javac("-proc:none", "-cp", mockito).quietOut();
    List<String> others =
        List.of(
            "-javaagent:" + Built.jarOf("org.jacoco.agent.rt.RT") + "=includes=lib.*",
            "-javaagent:" + Built.jarOf("org.mockito.Mockito"));
    List<Object> agents = isFirst ? List.of(AGENT, others) : List.of(others, AGENT);

    Outcome outcome =
        java("lib.*", agents, "-cp", Built.path("out", mockito), "Main").run().succeeded();

    assertThat(outcome.out()).isEqualTo("-1\n16\n");
    assertThat(outcome.warnings()).isEmpty();
    // Only where its probes are outside the mock's does the agent see the two calls of the mock.
    assertThat(calls(SUM)).isEqualTo(isFirst ? 2 : 4);
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 11})
  void anOlderJvmRunsOnAfterOneWarning(int release) throws IOException {
    Outcome outcome =
        new Command(
                project.folder(),
                Built.needJava(release),
                AGENT,
                "-cp",
                Built.POOL,
                "dev.xstats.samples.pool.Demo")
            .run();

    assertThat(outcome.succeeded().out()).startsWith("statistics: false");
    assertThat(outcome.onlyWarning()).contains("needs Java 17");
  }

  @Test
  void theFastClockNeedsNoOtherOption() {
    project.javac("-proc:none").quietOut();

    Outcome outcome = java("lib.*", AGENT, "-Dxstats.clock=fast", "-cp", "out", "lib.Sum").run();

    assertThat(outcome.succeeded().err().strip())
        .matches("(.*does not read the counter of this kind of processor)?");
    assertThat(calls(SUM)).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lib.Sun|nearest: lib.Sum",
        "java.util.**|classes of the JDK",
        "a b|is not a class name"
      })
  void aBadPatternIsOneWarning(String patternAndMessage) {
    String[] parts = patternAndMessage.split("\\|", -1);
    project.javac("-proc:none").quietOut();

    Outcome outcome = java(parts[0], AGENT, "-cp", "out", "lib.Sum").run().succeeded();

    assertThat(outcome.out()).isEqualTo("16\n");
    assertThat(outcome.onlyWarning()).contains(parts[1]);
  }

  @Test
  void itsJarShowsTheProgramNoClassOutsideItsOwnPackage() throws IOException {
    try (ZipFile jar = new ZipFile(Built.AGENT.toFile())) {
      List<String> classes =
          jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")).toList();

      assertThat(classes).contains("dev/xstats/agent/Agent.class");
      assertThat(classes.stream().filter(name -> !name.startsWith("dev/xstats/agent/"))).isEmpty();
    }
  }
}
