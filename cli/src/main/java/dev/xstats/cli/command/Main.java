package dev.xstats.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.cli.model.BadInputException;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** The entry to the command line, for a shell or for a caller in the same JVM. */
public final class Main {
  private static final int BAD_INPUT = 1;
  private static final int BAD_USAGE = 2;

  private Main() {}

  public static void main(String[] args) {
    // System.out would hide a full disk.
    System.exit(
        run(new FileOutputStream(FileDescriptor.out), System.err, Terminal.isOnStderr(), args));
  }

  /** Runs a command and returns its exit status. The streams get UTF-8 and are left open. */
  public static int run(OutputStream stdout, OutputStream stderr, String... args) {
    return run(stdout, stderr, false, args);
  }

  static int run(OutputStream stdout, OutputStream stderr, boolean terminal, String... args) {
    Writer out = new BufferedWriter(new OutputStreamWriter(stdout, UTF_8));
    PrintWriter err = new PrintWriter(new OutputStreamWriter(stderr, UTF_8));
    Streams streams = new Streams(out, err, terminal);
    try {
      return commands(streams).setOut(new PrintWriter(out)).setErr(err).execute(args);
    } catch (OutOfMemoryError e) {
      streams.say("out of memory; raise -Xmx in JAVA_OPTS");
      return BAD_INPUT;
    }
  }

  private static CommandLine commands(Streams streams) {
    return new CommandLine(new RootCommand())
        .addSubcommand(new SummaryCommand(streams))
        .addSubcommand(new DiffCommand(streams))
        .addSubcommand(new EnvCommand(streams))
        .addSubcommand(withPerlOptionRules(new CommandLine(new TraceCommand(streams))))
        .addSubcommand(
            new CommandLine(new PprofCommand(streams)).setOverwrittenOptionsAllowed(true))
        .addSubcommand(new TimelineCommand(streams))
        .addSubcommand(new ReportCommand(streams))
        .addSubcommand(new CatalogCommand(streams))
        .addSubcommand(new WeaveCommand(streams))
        .addSubcommand(new LiveCommand(streams))
        .addSubcommand(new CompletionCommand(streams))
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
        .setParameterExceptionHandler((failure, args) -> badUsage(failure, streams))
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              streams.say(
                  failure instanceof BadInputException
                      ? String.valueOf(failure.getMessage())
                      : "internal error: " + failure);
              return BAD_INPUT;
            });
  }

  /** Perl's option parser ignores case, takes unique prefixes and does not bundle letters. */
  private static CommandLine withPerlOptionRules(CommandLine command) {
    return command
        .setOptionsCaseInsensitive(true)
        .setAbbreviatedOptionsAllowed(true)
        .setPosixClusteredShortOptionsAllowed(false)
        .setOverwrittenOptionsAllowed(true);
  }

  private static int badUsage(ParameterException failure, Streams streams) {
    String command = failure.getCommandLine().getCommandSpec().qualifiedName();
    streams.say(failure.getMessage() + "\nTry '" + command + " --help'.");
    return BAD_USAGE;
  }
}
