package dev.xstats.cli.command;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code xstats completion}: a script that completes commands and options. */
@Command(
    name = "completion",
    description = "Print a completion script for bash and zsh.",
    footerHeading = "%nExample:%n",
    footer = "  source <(xstats completion)")
final class CompletionCommand implements Runnable {
  private final Streams streams;

  @Spec @Nullable CommandSpec spec;

  @Mixin HelpOption help = new HelpOption();

  CompletionCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    CommandSpec root = Objects.requireNonNull(spec).root();
    streams.write(null, out -> out.write(AutoComplete.bash(root.name(), root.commandLine())));
  }
}
