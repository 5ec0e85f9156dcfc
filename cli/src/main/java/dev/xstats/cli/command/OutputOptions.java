package dev.xstats.cli.command;

import dev.xstats.cli.read.InputFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of a command that reads files and writes one result. */
final class OutputOptions {
  @Spec(Spec.Target.MIXEE)
  @Nullable CommandSpec spec;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the result to FILE; - is stdout.")
  @Nullable Path file;

  @Mixin HelpOption help = new HelpOption();

  CommandLine command() {
    return Objects.requireNonNull(spec).commandLine();
  }

  void check(List<InputFile> inputs) {
    OutputFiles.check(file, inputs, command());
  }
}
