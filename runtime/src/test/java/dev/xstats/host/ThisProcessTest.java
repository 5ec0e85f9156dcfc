package dev.xstats.host;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThisProcessTest {
  @ParameterizedTest
  @CsvSource({
    "app.Main in/put 2, app.Main",
    "app.module/app.Main x, app.Main",
    "jdk.compiler/com.sun.tools.javac.launcher.Main src/Tool.java x, Tool.java"
  })
  void theProgramIsItsMainClass(String command, String program) {
    assertThat(ThisProcess.program(command, "classes")).isEqualTo(program);
  }

  @Test
  void argumentsKeepTheBoundsThatTheSystemKnows() {
    List<String> ofSystem = List.of("java", "-cp", ".", "Main", "--pwd=a -b", "", "in");
    assertThat(ThisProcess.arguments("Main --pwd=a -b  in", ofSystem))
        .isEqualTo(ofSystem.subList(3, 7));
    assertThat(
            ThisProcess.arguments(
                "com.sun.tools.javac.launcher.Main Main --pwd=a -b  in", ofSystem))
        .contains("--pwd=a -b");
    assertThat(ThisProcess.arguments("Main --pwd=a b -c d", List.of("java", "@options")))
        .containsExactly("Main", "--pwd=a b", "-c d")
        .inOrder();
  }

  @Test
  void aJarIsKnownByItsMainClassWhateverItsName(@TempDir Path folder) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, "app.Main");
    Path jar = folder.resolve("my app-1.2.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    assertThat(ThisProcess.program(jar + " argument", jar.toString())).isEqualTo("app.Main");
  }
}
