package dev.xstats.cli.render;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.read.CompiledFiles;
import dev.xstats.output.Draft;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Writes a copy of a folder or jar in which some classes are replaced. */
public final class WovenCopy {
  private static final Pattern SIGNATURE =
      Pattern.compile("META-INF/(SIG-[^/]*|[^/]*\\.(SF|RSA|DSA|EC))", Pattern.CASE_INSENSITIVE);

  /** The time of added jar entries. Any fixed time will do, so that two runs give the same jar. */
  private static final FileTime TIME_OF_NEW_ENTRIES =
      FileTime.from(Instant.parse("2000-01-01T00:00:00Z"));

  private WovenCopy() {}

  @FunctionalInterface
  private interface Contents {
    void writeTo(Path file) throws IOException;
  }

  /** Writes the copy; each file appears whole or not at all. */
  public static void write(
      CompiledFiles input, Map<String, byte[]> changed, Path output, Notices notices)
      throws IOException {
    if (input.isJar()) {
      replace(output, input, file -> writeJar(input, changed, file, notices));
      return;
    }
    Files.createDirectories(output);
    Set<String> names = new TreeSet<>(input.names());
    names.addAll(changed.keySet());
    for (String name : names) {
      byte[] woven = changed.get(name);
      replace(
          output.resolve(name),
          input,
          file -> {
            if (woven == null) {
              Files.copy(input.location().resolve(name), file, COPY_ATTRIBUTES, REPLACE_EXISTING);
            } else {
              Files.write(file, woven);
            }
          });
    }
  }

  private static void replace(Path target, CompiledFiles input, Contents contents)
      throws IOException {
    Path folder = Files.createDirectories(target.toAbsolutePath().resolveSibling("")).toRealPath();
    if (folder.startsWith(input.location().toRealPath())) {
      throw new BadInputException(target + " is linked into the input, which must not change");
    }
    Path scratch = Files.createTempDirectory(folder, ".xstats");
    Path partial = scratch.resolve("partial");
    try (Draft draft = new Draft(partial, target)) {
      contents.writeTo(partial);
      draft.publish();
    } finally {
      Files.delete(scratch);
    }
  }

  /** Edits a copy, so that the other entries keep their order, times and compression. */
  private static void writeJar(
      CompiledFiles input, Map<String, byte[]> changed, Path file, Notices notices)
      throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      Files.copy(input.location(), out);
    }
    if (changed.isEmpty()) {
      return;
    }
    List<String> signatures = input.names().stream().filter(SIGNATURE.asMatchPredicate()).toList();
    try (FileSystem jar = FileSystems.newFileSystem(file)) {
      for (Map.Entry<String, byte[]> woven : changed.entrySet()) {
        Path entry = jar.getPath(woven.getKey());
        FileTime time =
            Files.exists(entry) ? Files.getLastModifiedTime(entry) : TIME_OF_NEW_ENTRIES;
        Files.setLastModifiedTime(Files.write(entry, woven.getValue()), time);
      }
      for (String signature : signatures) {
        Files.delete(jar.getPath(signature));
      }
    }
    if (!signatures.isEmpty()) {
      notices.add(
          input.location()
              + " is signed, and the signature does not fit woven classes; the copy has none, so"
              + " sign it again if it needs one");
    }
  }
}
