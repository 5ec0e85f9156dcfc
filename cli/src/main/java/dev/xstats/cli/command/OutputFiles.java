package dev.xstats.cli.command;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.read.InputFile;
import dev.xstats.cli.read.IoErrors;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Checks and opens a file that a command was asked to write. */
final class OutputFiles {
  private static final int GZIP_BUFFER_BYTES = 64 << 10;

  private OutputFiles() {}

  static boolean isStdout(Path output) {
    return output.toString().equals("-");
  }

  /** Refuses an output, if there is one, that cannot be written or is one of the inputs. */
  static void check(@Nullable Path output, List<InputFile> inputs, CommandLine command) {
    if (output == null || isStdout(output)) {
      return;
    }
    for (InputFile input : Files.exists(output) ? inputs : List.<InputFile>of()) {
      try {
        if (Files.exists(input.path()) && Files.isSameFile(output, input.path())) {
          throw new ParameterException(command, "-o would overwrite the input " + input);
        }
      } catch (IOException e) {
        throw IoErrors.at(input, e);
      }
    }
    checkWritable(output);
  }

  /** Refuses a path that cannot be written, before the work rather than after it. */
  static void checkWritable(Path file) {
    if (file.toString().isEmpty()) {
      throw new BadInputException("the name of the file to write is empty");
    }
    if (Files.isDirectory(file)) {
      throw new BadInputException("cannot write " + file + ": it is a folder");
    }
    Path existing = file.toAbsolutePath();
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    if (!Files.exists(file) && !Files.isDirectory(existing)) {
      throw new BadInputException("cannot write " + file + ": " + existing + " is not a folder");
    }
    if (!Files.isWritable(existing)) {
      throw new BadInputException("cannot write " + file + ": permission denied");
    }
  }

  /** Makes the folders that are missing, and compresses if the name ends in {@code .gz}. */
  static OutputStream create(Path file) throws IOException {
    Path folder = file.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    OutputStream out = Files.newOutputStream(file);
    return new InputFile(file).isCompressed() ? new GZIPOutputStream(out, GZIP_BUFFER_BYTES) : out;
  }
}
