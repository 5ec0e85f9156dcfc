package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Notices;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;

/** Finds the classes in jars, in the jars inside those, and in folders. It loads none of them. */
public final class ClassFiles implements InputKind {
  private static final int MOST_CLASS_BYTES = 64 << 20;

  /** The deepest nesting of archives: a jar in a war in an ear. */
  private static final int DEEPEST_JAR = 3;

  private final BiConsumer<String, byte[]> consumer;

  /** Hands each class to {@code consumer}, with a name for messages. */
  public ClassFiles(BiConsumer<String, byte[]> consumer) {
    this.consumer = consumer;
  }

  @Override
  public String plural() {
    return "jars or classes";
  }

  @Override
  public boolean recognizes(InputFile file) {
    return isClass(file.toString()) || isJar(file.toString());
  }

  private static boolean isClass(String name) {
    return name.endsWith(".class");
  }

  private static boolean isJar(String name) {
    return name.toLowerCase(Locale.ROOT).matches("(?s).*\\.[jwe]ar");
  }

  /** Expands arguments as {@link Inputs} does, but searches a folder to any depth. */
  public List<InputFile> expand(List<String> arguments, Notices notices) {
    List<InputFile> files = new ArrayList<>();
    for (String argument : arguments) {
      Path path = Inputs.path(argument);
      files.addAll(
          Files.isDirectory(path) ? under(path) : Inputs.expand(List.of(argument), this, notices));
    }
    return files;
  }

  private List<InputFile> under(Path folder) {
    // With the dot, a folder that is a symbolic link is entered.
    try (Stream<Path> paths =
        Files.walk(Files.isSymbolicLink(folder) ? folder.resolve(".") : folder)) {
      return paths
          .filter(Files::isRegularFile)
          .sorted()
          .map(InputFile::new)
          .filter(this::recognizes)
          .toList();
    } catch (IOException e) {
      throw IoErrors.at(folder, e);
    } catch (UncheckedIOException e) {
      throw IoErrors.at(folder, Objects.requireNonNull(e.getCause()));
    }
  }

  /** Reads a class or, whatever its name, a jar. */
  public void read(InputFile file) {
    String name = file.toString();
    try {
      if (isClass(name) || file.isCompressed()) {
        try (InputStream in = file.open(bytes -> {})) {
          readStream(name, in, 0);
        }
      } else {
        // Only the directory at its end finds the entries of a jar that begins with a script.
        try (ZipFile jar = new ZipFile(file.path().toFile())) {
          for (ZipEntry entry : Collections.list(jar.entries())) {
            try (InputStream in = jar.getInputStream(entry)) {
              readEntry(name, entry, in, 1);
            }
          }
        }
      }
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      throw new BadInputException(name + ": not a whole jar: " + e.getMessage(), e);
    } catch (IOException e) {
      throw IoErrors.at(name, e);
    }
  }

  private void readEntry(String jar, ZipEntry entry, InputStream in, int depth) throws IOException {
    if (isClass(entry.getName()) || isJar(entry.getName())) {
      readStream(jar + "!/" + entry.getName(), in, depth);
    }
  }

  private void readStream(String name, InputStream in, int depth) throws IOException {
    if (isClass(name)) {
      byte[] bytes = in.readNBytes(MOST_CLASS_BYTES + 1);
      if (bytes.length > MOST_CLASS_BYTES) {
        throw new BadInputException(name + ": a class of over 64 MiB is not read");
      }
      consumer.accept(name, bytes);
    } else if (depth == DEEPEST_JAR) {
      throw new BadInputException(
          name + ": jars nested over " + DEEPEST_JAR + " deep are not read");
    } else {
      // Closing it would close the jar that holds it.
      ZipInputStream jar = new ZipInputStream(in);
      for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
        readEntry(name, entry, jar, depth + 1);
      }
    }
  }
}
