package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.programs.Serving;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Today's generated and woven code on the runtime of link level 2, and with no runtime. */
class LinkLevelIT {
  @TempDir Path folder;

  /** Takes out what level 3 added to a class, and makes every table too new for it. */
  private static byte[] cutToLevel2(byte[] classFile) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    ClassVisitor cutter =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            if (name.equals("traceTimer") || name.equals("isRunning")) {
              return null;
            }
            MethodVisitor method = super.visitMethod(access, name, descriptor, signature, thrown);
            if (!name.equals("isLinked")) {
              return method;
            }
            method.visitInsn(Opcodes.ICONST_0);
            method.visitInsn(Opcodes.IRETURN);
            method.visitMaxs(0, 0);
            return null;
          }
        };
    new ClassReader(classFile).accept(cutter, 0);
    return writer.toByteArray();
  }

  private Path runtimeOfLevel2() throws IOException {
    Path older = Files.copy(Built.RUNTIME, folder.resolve("older.jar"));
    try (FileSystem jar = FileSystems.newFileSystem(older)) {
      Files.delete(jar.getPath("dev/xstats/link/Guard.class"));
      for (String changed : List.of("Table", "Target")) {
        Path file = jar.getPath("dev/xstats/link/" + changed + ".class");
        Files.write(file, cutToLevel2(Files.readAllBytes(file)));
      }
    }
    return older;
  }

  @Test
  void everyKindOfRowStaysOffWithOneWarning() throws IOException {
    Outcome outcome =
        new Project(folder)
            .run(
                "java",
                "-Dxstats.statsfile=stdout",
                "-Dxstats.tracefile=stdout",
                "-Xlog:exceptions:file=exceptions.txt",
                "-cp",
                Built.path(Built.TEST_CLASSES, runtimeOfLevel2(), Built.ANNOTATIONS),
                Serving.class.getName(),
                "every-shape")
            .succeeded();

    assertThat(outcome.onlyWarning()).contains("Server needs link level 3");
    assertThat(outcome.out()).contains("Not counted, compiled out: A, P, T, M\n");
    // A probe would catch these, but take microseconds for it.
    assertThat(new Project(folder).read("exceptions.txt"))
        .doesNotContainMatch("(?m)^ thrown in .* in '\\S*ServerStats(?!\\$XStatsLink')");
  }

  @Test
  void regionsAreStillRecorded() throws IOException {
    Project project = new Project(folder).withSources("src");
    project.write("src/app/Conduit.java", Project.CONDUIT).javac().quietOut();

    Outcome outcome =
        project
            .run(
                "java",
                "-Dxstats.tracefile=stdout",
                "-Dxstats.profiledir=profile",
                "-cp",
                Built.path("out", runtimeOfLevel2(), Built.ANNOTATIONS),
                "app.Conduit")
            .succeeded();

    assertThat(outcome.warnings()).hasSize(2);
    assertThat(outcome.err()).containsMatch("(?s)app.Conduit needs link level 3.*app.Net needs");
    assertThat(String.join("", project.contents("profile").values()))
        .contains("\"app.Conduit.poll()\" 2 ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"@Profiled", "@Counter", "@Profiled @TimeVal @Gauge(name = \"OPEN\")"})
  void withNoRuntimeAMethodRunsAfterOneWarning(String annotations) {
    Project project =
        new Project(folder)
            .write(
                "src/Main.java",
                """
                import dev.xstats.annotations.*;
                class Main {
                  %s @CallerLine static int twice(int n) { return 2 * n; }
                  public static void main(String[] args) { System.out.println(twice(twice(1))); }
                }
                """
                    .formatted(annotations));
    project.javac().quietOut();

    Outcome outcome = project.run("java", "-cp", "out", "Main").succeeded();

    assertThat(outcome.out()).isEqualTo("4\n");
    assertThat(outcome.onlyWarning()).contains("xstats-runtime is not on the class path");
  }
}
