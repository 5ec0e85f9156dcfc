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
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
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
      return commands(streams, args).setOut(new PrintWriter(out)).setErr(err).execute(args);
    } catch (OutOfMemoryError e) {
      streams.say("out of memory; raise -Xmx in JAVA_OPTS");
      return BAD_INPUT;
    }
  }

  /**
   * The commands to set up: only the one that is named, since reading a command's options takes
   * reflection.
   */
  private static List<Object> needed(Streams streams, String... args) {
    List<Object> all =
        List.of(
            new SummaryCommand(streams),
            new DiffCommand(streams),
            new EnvCommand(streams),
            new TraceCommand(streams),
            new PprofCommand(streams),
            new TimelineCommand(streams),
            new SlowCommand(streams),
            new ReportCommand(streams),
            new CatalogCommand(streams),
            new WeaveCommand(streams),
            new LiveCommand(streams),
            new RecordCommand(streams),
            new CompletionCommand(streams));
    return all.stream()
        .filter(command -> args.length > 0 && nameOf(command).equals(args[0]))
        .filter(command -> !(command instanceof CompletionCommand))
        .findFirst()
        .map(command -> List.of(command))
        .orElse(all);
  }

  private static String nameOf(Object command) {
    return Objects.requireNonNull(command.getClass().getAnnotation(Command.class)).name();
  }

  private static CommandLine parserOf(Object command) {
    CommandLine parser = new CommandLine(command);
    return command instanceof TraceCommand
        ? withPerlOptionRules(parser)
        : parser.setOverwrittenOptionsAllowed(command instanceof PprofCommand);
  }

  private static CommandLine commands(Streams streams, String... args) {
    CommandLine root = new CommandLine(new RootCommand());
    needed(streams, args).forEach(command -> root.addSubcommand(parserOf(command)));
    return root.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
        .setParameterExceptionHandler((failure, given) -> badUsage(failure, streams))
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              streams.say(
                  failure instanceof BadInputException
                      ? String.valueOf(failure.getMessage())
                      : "internal error: " + failure);
              return BAD_INPUT;
            });
  }

  /**
   * Parses as gasnet_trace does: Perl's option parser ignores case, takes unique prefixes and does
   * not bundle letters.
   */
  private static CommandLine withPerlOptionRules(CommandLine command) {
    return command
        .setOptionsCaseInsensitive(true)
        .setAbbreviatedOptionsAllowed(true)
        .setPosixClusteredShortOptionsAllowed(false)
        .setOverwrittenOptionsAllowed(true);
  }

  private static int badUsage(ParameterException failure, Streams streams) {
    CommandLine command = failure.getCommandLine();
    String help =
        command.getParent() == null
            ? command.getUsageMessage().strip()
            : "Try '" + command.getCommandSpec().qualifiedName() + " --help'.";
    streams.say(failure.getMessage() + "\n" + help);
    return BAD_USAGE;
  }
}
