package dev.xstats.cli.render;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.read.CompiledFiles;
import dev.xstats.output.Draft;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Writes a copy of a folder or jar in which some classes are replaced. */
public final class WovenCopy {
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
      replace(
          output,
          input,
          file -> {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
              WovenJar.write(input, changed, out, notices);
            }
          });
      if (Files.isExecutable(input.location())) {
        output.toFile().setExecutable(true);
      }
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
}
