package dev.xstats.benchmarks;

import dev.xstats.cli.command.Main;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.stream.Stream;

/** H2 as it is and with every method woven, each in a class loader of its own. */
record H2Copies(Driver plain, Driver woven) {
  /** Copies H2 out of the benchmarks' jar into a folder, weaves it, and loads both. */
  static H2Copies in(Path folder)
      throws IOException, ReflectiveOperationException, URISyntaxException {
    Path plain = folder.resolve("plain");
    Path woven = folder.resolve("woven");
    URL jar = H2Copies.class.getProtectionDomain().getCodeSource().getLocation();
    try (FileSystem entries = FileSystems.newFileSystem(Path.of(jar.toURI()));
        Stream<Path> files = Files.walk(entries.getPath("org/h2"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = plain.resolve(file.toString());
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
    String[] weave = {"weave", plain.toString(), "-o", woven.toString(), "--profile", "org.h2.**"};
    if (Main.run(OutputStream.nullOutputStream(), System.err, weave) != 0) {
      throw new IllegalStateException("xstats weave failed");
    }
    return new H2Copies(load(plain), load(woven));
  }

  private static Driver load(Path classes) throws IOException, ReflectiveOperationException {
    ClassLoader allButH2 =
        new ClassLoader(H2Copies.class.getClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("org.h2.")) {
              throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
          }
        };
    return new URLClassLoader(new URL[] {classes.toUri().toURL()}, allButH2)
        .loadClass("org.h2.Driver")
        .asSubclass(Driver.class)
        .getConstructor()
        .newInstance();
  }
}
