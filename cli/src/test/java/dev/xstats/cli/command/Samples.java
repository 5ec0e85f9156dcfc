package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the sample programs in JVMs of their own. */
final class Samples {
  private Samples() {}

  private static Process start(Path folder, String main, String settings, Object... arguments)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path")));
    Stream.of(settings.split(" ")).forEach(setting -> command.add("-Dxstats." + setting));
    command.add("dev.xstats.samples." + main);
    Stream.of(arguments).forEach(argument -> command.add(argument.toString()));
    return new ProcessBuilder(command)
        .directory(Files.createDirectories(folder).toFile())
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }

  private static void finish(List<Process> processes) throws InterruptedException {
    try {
      for (Process process : processes) {
        assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
        assertThat(process.exitValue()).isEqualTo(0);
      }
    } finally {
      processes.forEach(Process::destroyForcibly);
    }
  }

  /**
   * Runs a sample in a folder, with settings such as {@code statsfile=s.json} and spaces between.
   */
  static Path run(Path folder, String main, String settings, Object... arguments)
      throws IOException, InterruptedException {
    finish(List.of(start(folder, main, settings, arguments)));
    return folder;
  }

  /** Runs the stencil on four ranks, of which rank 2 has the most work. */
  static Path stencil(Path folder, String settings) throws IOException, InterruptedException {
    Path sockets = Files.createTempDirectory(folder.getParent(), "s");
    List<Process> ranks = new ArrayList<>();
    for (int rank = 0; rank < 4; rank++) {
      ranks.add(
          start(folder, "stencil.Stencil", settings + " size=4 rank=" + rank, sockets, rank, 4, 2));
    }
    finish(ranks);
    return folder;
  }
}
