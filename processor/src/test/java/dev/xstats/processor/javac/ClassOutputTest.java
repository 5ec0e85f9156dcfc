package dev.xstats.processor.javac;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.processor.javac.InlineSources.source;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.StandardLocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Classes are woven wherever javac writes them. */
class ClassOutputTest {
  static final String CONDUIT = "class Conduit { @Counter void poll() {} }";
  static final String MARK = "xstats$woven";

  @TempDir Path folder;

  static String conduitIn(Compilation compilation) throws IOException {
    try (InputStream in =
        compilation
            .generatedFile(StandardLocation.CLASS_OUTPUT, "com/acme/Conduit.class")
            .orElseThrow()
            .openInputStream()) {
      return new String(in.readAllBytes(), ISO_8859_1);
    }
  }

  private Build.Result javac(String... arguments) {
    List<String> all = new ArrayList<>(List.of("-processor", Build.PROCESSORS));
    all.addAll(List.of("-processorpath", System.getProperty("java.class.path")));
    all.addAll(List.of(arguments));
    return Build.run("javac", all);
  }

  @Test
  void shouldWeaveInMemory() throws IOException {
    Compilation compilation = InlineSources.compile(source("Conduit", CONDUIT));

    assertThat(compilation.diagnostics()).isEmpty();
    assertThat(conduitIn(compilation)).contains(MARK);
  }

  @Test
  void shouldWeaveBesideTheSourceWithoutAnOutputFolder() throws IOException {
    Build build = new Build(folder);

    javac("-cp", Build.LIBRARIES, "-s", build.folder("generated"), build.source("Conduit", CONDUIT))
        .assertClean();

    assertThat(Files.readString(folder.resolve("src/Conduit.class"), ISO_8859_1)).contains(MARK);
  }

  @Test
  void shouldWeaveInModulesThatShareAPackage() throws IOException {
    Build build = new Build(folder);
    build.folder("src/lib/lib");
    build.file(
        "lib/lib/Net.java",
        "package lib; import dev.xstats.annotations.*; @StatsTable public enum Net { @Counter GET }");
    build.file(
        "lib/module-info.java", "module lib { requires transitive dev.xstats; exports lib; }");
    for (String module : List.of("one", "two")) {
      build.folder("src/" + module + "/impl");
      build.file(module + "/module-info.java", "module " + module + " { requires lib; }");
      build.file(
          module + "/impl/Main.java",
          "package impl; class Main { void run() { lib.NetStats.countGet(); } }");
    }

    javac(
            "-p",
            Build.LIBRARIES,
            "--module-source-path",
            build.folder("src"),
            "-d",
            build.folder("classes"),
            "-m",
            "lib,one,two")
        .assertClean();

    for (String module : List.of("one", "two")) {
      assertThat(
              Files.readString(
                  folder.resolve("classes/" + module + "/impl/Main.class"), ISO_8859_1))
          .contains("XStatsLink");
    }
  }
}
