package dev.xstats.it.programs;

import dev.xstats.Region;
import dev.xstats.XStats;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes every kind of file. Takes the case, and a name that its files will hold. */
public final class Owner implements Consumer<String> {
  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "redeploy" -> {
        deploy("first");
        deploy(args[1]);
      }
      case "crowded" -> {
        record(args[1]);
        deploy("neighbour");
        readEveryOutput();
        stay();
      }
      case "stay" -> {
        record(args[1]);
        stay();
      }
      case "secrets" -> {
        XStats.reportSetting("API token", "HIDDEN");
        XStats.reportSetting("Database", "jdbc:h2:mem:a;PASSWORD=HIDDEN;MODE=MySQL");
        record("owner");
      }
      default -> record(args[1]);
    }
  }

  private static void record(String name) {
    RowsStats.countHit();
    Region.of('H', name).enter().close();
    XStats.reportSetting("owner", name);
    XStats.dump();
  }

  @Override
  public void accept(String name) {
    record(name);
    XStats.shutdown();
  }

  /** Runs a copy of this class, with a copy of the runtime, from start to shutdown. */
  @SuppressWarnings("unchecked")
  private static void deploy(String name) throws Exception {
    String[] entries = System.getProperty("java.class.path").split(java.io.File.pathSeparator, -1);
    URL[] urls = new URL[entries.length];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = Path.of(entries[i]).toUri().toURL();
    }
    try (URLClassLoader loader = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader())) {
      Object copy = loader.loadClass(Owner.class.getName()).getConstructor().newInstance();
      ((Consumer<String>) copy).accept(name);
    }
  }

  /** Closing a file drops every POSIX lock that the process has on it. */
  private static void readEveryOutput() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("o"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (!Files.isHidden(file)) {
          Files.readAllBytes(file);
        }
      }
    }
  }

  private static void stay() throws InterruptedException {
    System.out.println("ready");
    new CountDownLatch(1).await();
  }
}
