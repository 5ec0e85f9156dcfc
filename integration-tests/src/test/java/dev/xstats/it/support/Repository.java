package dev.xstats.it.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The built jars, laid out as a Maven repository. */
public final class Repository {
  private Repository() {}

  /** Installs them under {@code folder}, and returns it. */
  public static Path install(Path folder) throws IOException {
    copy(Built.ROOT.resolve("pom.xml"), folder, "parent", "pom");
    copy(Built.ROOT.resolve("annotations/pom.xml"), folder, "annotations", "pom");
    copy(Built.ROOT.resolve("runtime/pom.xml"), folder, "runtime", "pom");
    copy(Built.ROOT.resolve("processor/dependency-reduced-pom.xml"), folder, "processor", "pom");
    copy(Built.ANNOTATIONS, folder, "annotations", "jar");
    copy(Built.RUNTIME, folder, "runtime", "jar");
    copy(Built.PROCESSOR, folder, "processor", "jar");
    return folder;
  }

  private static void copy(Path file, Path repository, String module, String type)
      throws IOException {
    String artifact = "xstats-" + module;
    Path folder =
        Files.createDirectories(repository.resolve("dev/xstats/" + artifact + "/" + Built.VERSION));
    Files.copy(file, folder.resolve(artifact + "-" + Built.VERSION + "." + type));
  }
}
