package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** A folder of classes, or a jar, opened to be read. */
public final class CompiledFiles implements Closeable {
  private static final int LARGEST_CLASS = 64 << 20;

  private final Path location;
  private final @Nullable FileSystem jar;
  private final Path root;

  /** How messages name a jar that was inside another, and whose location is a temporary copy. */
  private final @Nullable String nestedName;

  private CompiledFiles(Path location, @Nullable FileSystem jar, @Nullable String nestedName) {
    this.nestedName = nestedName;
    this.location = location;
    this.jar = jar;
    this.root = jar == null ? location : jar.getPath("/");
  }

  /** Opens a folder or a jar. */
  public static CompiledFiles open(Path location) throws IOException {
    if (Files.readAttributes(location, BasicFileAttributes.class).isDirectory()) {
      return new CompiledFiles(location, null, null);
    }
    try {
      return new CompiledFiles(location, FileSystems.newFileSystem(location), null);
    } catch (ProviderNotFoundException | ZipException e) {
      throw new BadInputException(location + ": neither a folder nor a whole jar", e);
    }
  }

  /** Opens a jar inside this one; empty if that entry is not a whole jar. */
  public Optional<CompiledFiles> nested(String name) throws IOException {
    Path copy = Files.createTempFile("xstats-nested", ".jar");
    CompiledFiles opened = null;
    try (OutputStream out = Files.newOutputStream(copy)) {
      Files.copy(root.resolve(name), out);
      opened = new CompiledFiles(copy, FileSystems.newFileSystem(copy), describe(name));
    } catch (ProviderNotFoundException | ZipException notAJar) {
      // It is copied as any other entry is.
    } finally {
      if (opened == null) {
        Files.delete(copy);
      }
    }
    return Optional.ofNullable(opened);
  }

  public Path location() {
    return location;
  }

  public boolean isJar() {
    return jar != null;
  }

  /** The files, by their names below the root, in order. */
  public List<String> names() throws IOException {
    try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> root.relativize(file).toString())
          .sorted()
          .toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** The contents of a class file, if there is one of this name. */
  public Optional<byte[]> classFile(String name) {
    Path file = root.resolve(name).normalize();
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] contents = in.readNBytes(LARGEST_CLASS + 1);
      if (contents.length > LARGEST_CLASS) {
        throw new BadInputException(describe(name) + ": a class file may have at most 64 MB");
      }
      return Optional.of(contents);
    } catch (IOException e) {
      throw IoErrors.at(describe(name), e);
    }
  }

  /** A file's name as messages give it. */
  public String describe(String name) {
    return isJar() ? this + "!/" + name : location.resolve(name).toString();
  }

  @Override
  public String toString() {
    return nestedName != null ? nestedName : location.toString();
  }

  @Override
  public void close() throws IOException {
    if (jar != null) {
      jar.close();
    }
    if (nestedName != null) {
      Files.delete(location);
    }
  }
}
