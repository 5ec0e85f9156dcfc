package dev.xstats.cli.command;

import dev.xstats.cli.analyze.SortKey;
import dev.xstats.cli.analyze.TraceQuery;
import dev.xstats.cli.analyze.Traffic;
import dev.xstats.cli.model.Notices;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that shape a trace report. Like gasnet_trace's, each takes one dash or two. */
final class TraceOptions {
  private static final List<String> TYPES = List.of("LOCAL", "GLOBAL", "WAIT", "NOTIFYWAIT");
  private static final List<String> GASNET_ONLY_REPORTS = List.of("MEMORY", "TI_ARRAY_COPY");

  @Option(
      names = {"-report", "--report"},
      split = ",",
      paramLabel = "NAME",
      description = "Reports to print: GET, PUT, BARRIER. Default: all three, or none with --rows.")
  List<String> reports = new ArrayList<>();

  @Option(
      names = "--rows",
      arity = "0..1",
      split = ",",
      paramLabel = "ROW",
      preprocessor = RowsArgument.class,
      description =
          "Report the named rows, or all rows, by source line: counters, values and times.")
  List<String> rows = new ArrayList<>();

  @Option(
      names = {"-sort", "--sort"},
      split = ",",
      paramLabel = "KEY",
      description =
          "Sort by TOTAL, AVG, MIN, MAX, CALLS (largest first), TYPE or SRC. Default: SRC.")
  List<SortKey> sort = new ArrayList<>();

  @Option(
      names = {"-filter", "--filter"},
      split = ",",
      paramLabel = "TYPE",
      description = "Leave out LOCAL, GLOBAL, WAIT or NOTIFYWAIT; with --rows, a category letter.")
  List<String> filters = new ArrayList<>();

  private boolean byThread;
  private boolean byPeer;
  private boolean internal;
  private boolean fullFileNames;

  @Option(
      names = {"-t", "-thread", "--thread"},
      description = "Add a line for each thread.")
  void thread(boolean given) {
    byThread = given;
  }

  @Option(
      names = {"-p", "-peer", "--peer"},
      description = "Split rows by peer, as GLOBAL@1.")
  void peer(boolean given) {
    byPeer = given;
  }

  @Option(
      names = {"-i", "-internal", "--internal"},
      description = "Show internal events: those at line 0 or in a marked region.")
  void internal(boolean given) {
    internal = given;
  }

  @Option(
      names = {"-f", "-full", "--full"},
      description = "Show whole source file names.")
  void full(boolean given) {
    fullFileNames = given;
  }

  @Option(
      names = {"-nothread", "--nothread", "-no-thread", "--no-thread"},
      hidden = true)
  void noThread(boolean given) {
    byThread &= !given;
  }

  @Option(
      names = {"-nopeer", "--nopeer", "-no-peer", "--no-peer"},
      hidden = true)
  void noPeer(boolean given) {
    byPeer &= !given;
  }

  @Option(
      names = {"-nointernal", "--nointernal", "-no-internal", "--no-internal"},
      hidden = true)
  void noInternal(boolean given) {
    internal &= !given;
  }

  @Option(
      names = {"-nofull", "--nofull", "-no-full", "--no-full"},
      hidden = true)
  void noFull(boolean given) {
    fullFileNames &= !given;
  }

  boolean fullFileNames() {
    return fullFileNames;
  }

  TraceQuery toQuery(CommandLine command, Notices notices) {
    return new TraceQuery(
        traffic(command, notices),
        rows.contains(RowsArgument.ALL),
        namedRows(command),
        hiddenTypes(command),
        sort,
        byThread,
        byPeer,
        internal);
  }

  private Set<Traffic> traffic(CommandLine command, Notices notices) {
    if (reports.isEmpty() && rows.isEmpty()) {
      return EnumSet.allOf(Traffic.class);
    }
    Set<Traffic> chosen = EnumSet.noneOf(Traffic.class);
    for (String report : reports) {
      String name = report.toUpperCase(Locale.ROOT);
      if (GASNET_ONLY_REPORTS.contains(name)) {
        notices.add("there is no " + name + " report; gasnet_trace prints that one");
        continue;
      }
      try {
        chosen.add(Traffic.valueOf(name));
      } catch (IllegalArgumentException e) {
        throw new ParameterException(
            command,
            "-report takes GET, PUT or BARRIER, not '" + report + "'; see --rows for others",
            e);
      }
    }
    return chosen;
  }

  private Set<String> namedRows(CommandLine command) {
    Set<String> names = new HashSet<>(rows);
    names.remove(RowsArgument.ALL);
    for (String name : names) {
      if (!Stream.of(name.split("\\.", -1)).allMatch(RowsArgument::isName)) {
        throw new ParameterException(command, "--rows takes row names, not '" + name + "'");
      }
    }
    return names;
  }

  private Set<String> hiddenTypes(CommandLine command) {
    Set<String> types = new HashSet<>();
    for (String filter : filters) {
      // gasnet_trace's help has the second spelling.
      String type = filter.toUpperCase(Locale.ROOT).replace("WAITNOTIFY", "NOTIFYWAIT");
      boolean letter = !rows.isEmpty() && type.length() == 1 && Character.isLetter(type.charAt(0));
      if (!letter && !TYPES.contains(type)) {
        throw new ParameterException(
            command,
            "-filter takes "
                + String.join(", ", TYPES)
                + " or, with --rows, a letter, not '"
                + filter
                + "'");
      }
      types.add(type);
    }
    return types;
  }
}
