package dev.xstats.it.support;

import dev.xstats.it.programs.CommonClasses;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Class-data sharing archives, which spare each JVM the parsing and verifying of the same classes.
 * Each constant is the option that names one, or is empty on a JDK that cannot share classes.
 */
public final class SharedClasses {
  private static final Path FOLDER = listCommonClasses();

  /** For a JVM whose class path begins with {@link Built#LIBRARIES}. */
  static final List<String> OF_RUNTIME = dump("runtime.jsa", Built.LIBRARIES);

  /** For a JVM that runs {@link Built#CLI}. */
  public static final List<String> OF_CLI = dump("cli.jsa", Built.CLI);

  private SharedClasses() {}

  private static Path listCommonClasses() {
    try {
      Path folder = Files.createTempDirectory(Built.TEST_CLASSES.getParent(), "shared-classes");
      new Command(
              folder,
              Built.jdk("java"),
              QuickJvm.OPTIONS,
              "-XX:DumpLoadedClassList=classes.txt",
              "-cp",
              Built.path(Built.TEST_CLASSES, Built.CLI),
              CommonClasses.class.getName())
          .run()
          .succeeded();
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The dump skips the listed classes that the class path lacks. */
  private static List<String> dump(String name, Object classPath) {
    String archive = "-XX:SharedArchiveFile=" + FOLDER.resolve(name);
    Outcome dump =
        new Command(
                FOLDER,
                Built.jdk("java"),
                "-Xshare:dump",
                "-XX:SharedClassListFile=classes.txt",
                archive,
                "-cp",
                classPath)
            .run();
    return dump.status() == 0 ? List.of(archive) : List.of();
  }
}
