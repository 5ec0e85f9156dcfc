package dev.xstats.cli.command;

import dev.xstats.cli.analyze.FunctionOrder;
import dev.xstats.cli.analyze.FunctionOrder.Column;
import dev.xstats.cli.analyze.ProfileView;
import dev.xstats.cli.render.ProfileStyle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that shape a report on a profile. As in pprof, the last sort key given counts. */
final class PprofOptions {
  private Column key = Column.INCLUSIVE;

  @Option(names = "--tree", order = 10, description = "Show each function under its caller.")
  boolean tree;

  @Option(names = "--flat", order = 11, description = "Leave out the rows of call paths.")
  boolean flat;

  @Option(
      names = "--folded",
      order = 12,
      description = "Print the stacks of all threads together, for a flame graph.")
  boolean folded;

  @Option(names = "-s", order = 13, description = "Print only the summary.")
  boolean summaryOnly;

  @Option(names = "-x", order = 14, description = "Add summaries of the minimum and the maximum.")
  boolean extremes;

  @Option(
      names = "-n",
      order = 15,
      paramLabel = "N",
      description = "Print the first N rows of a table, or N children of a caller.")
  @Nullable Integer limit;

  @Option(names = "-a", order = 16, description = "Keep source locations in names.")
  boolean locations;

  @Option(names = "-p", order = 17, description = "Print times as plain milliseconds.")
  boolean plain;

  @Option(names = "-l", order = 18, description = "List the names of the functions, and stop.")
  boolean list;

  @Option(names = "-d", order = 19, description = "Print pprof's dump format.")
  boolean dump;

  @Option(names = "-r", order = 30, description = "Sort with the smallest first.")
  boolean reverse;

  @Option(names = "-t", order = 20, description = "Sort by inclusive time: the default.")
  void byInclusive(boolean given) {
    sortBy(Column.INCLUSIVE, given);
  }

  @Option(names = "-m", order = 21, description = "Sort by exclusive time.")
  void byExclusive(boolean given) {
    sortBy(Column.EXCLUSIVE, given);
  }

  @Option(names = "-c", order = 22, description = "Sort by calls.")
  void byCalls(boolean given) {
    sortBy(Column.CALLS, given);
  }

  @Option(names = "-b", order = 23, description = "Sort by child calls.")
  void byChildCalls(boolean given) {
    sortBy(Column.CHILD_CALLS, given);
  }

  @Option(names = "-e", order = 24, description = "Sort by exclusive time per call.")
  void byExclusivePerCall(boolean given) {
    sortBy(Column.EXCLUSIVE_PER_CALL, given);
  }

  @Option(names = "-i", order = 25, description = "Sort by inclusive time per call.")
  void byInclusivePerCall(boolean given) {
    sortBy(Column.INCLUSIVE_PER_CALL, given);
  }

  @Option(names = "-v", order = 26, description = "Sort by standard deviation.")
  void byDeviation(boolean given) {
    sortBy(Column.DEVIATION, given);
  }

  private void sortBy(Column chosen, boolean given) {
    if (given) {
      key = chosen;
    }
  }

  /** Refuses options that contradict each other or that would do nothing. */
  void check(CommandLine command) {
    if (limit != null && limit < 0) {
      throw new ParameterException(command, "-n takes a number from 0 up, not " + limit);
    }
    if (tree && folded) {
      throw new ParameterException(command, "give only one of --tree and --folded");
    }
    if ((tree || folded) && (flat || dump || list || extremes)) {
      throw new ParameterException(
          command, (tree ? "--tree" : "--folded") + " does not go with --flat, -d, -l or -x");
    }
    if (folded && limit != null) {
      throw new ParameterException(command, "--folded prints every stack, so it takes no -n");
    }
  }

  ProfileView view() {
    ProfileView.Rows listed = flat ? ProfileView.Rows.FLAT : ProfileView.Rows.ALL;
    return new ProfileView(tree || folded ? ProfileView.Rows.TREE : listed, locations);
  }

  ProfileStyle style() {
    return new ProfileStyle(
        new FunctionOrder(key, reverse),
        Objects.requireNonNullElse(limit, Integer.MAX_VALUE),
        extremes,
        plain);
  }
}
