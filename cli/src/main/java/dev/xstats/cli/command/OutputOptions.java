package dev.xstats.cli.command;

import dev.xstats.cli.read.InputFile;
import dev.xstats.cli.read.IoErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of a command that reads files and writes one result. */
final class OutputOptions {
  @Spec(Spec.Target.MIXEE)
  @Nullable CommandSpec spec;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the result to FILE.")
  @Nullable Path file;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  CommandLine command() {
    return Objects.requireNonNull(spec).commandLine();
  }

  void refuseToOverwrite(List<InputFile> inputs) {
    refuseToOverwrite(file, inputs, command());
  }

  static void refuseToOverwrite(
      @Nullable Path output, List<InputFile> inputs, CommandLine command) {
    if (output == null || !Files.exists(output)) {
      return;
    }
    for (InputFile input : inputs) {
      try {
        if (Files.isSameFile(output, input.path())) {
          throw new ParameterException(command, "-o would overwrite the input " + input);
        }
      } catch (IOException e) {
        throw IoErrors.at(input, e);
      }
    }
  }
}
