package dev.xstats.cli.command;

import dev.xstats.cli.analyze.JobMerge;
import dev.xstats.cli.analyze.RowBudget;
import dev.xstats.cli.analyze.RowFilter;
import dev.xstats.cli.analyze.RunDiff;
import dev.xstats.cli.model.JobSummary;
import dev.xstats.cli.render.DiffTable;
import java.io.File;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** {@code xstats diff}: what a change to a program did to its figures. */
@Command(
    name = "diff",
    description = "Show what changed between the JSON reports of two runs.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  xstats diff old new                                 what changed",
      "  xstats diff --fail-above 5%% old new                 a regression gate",
      "  xstats diff --fail-above 0%% --ignore POLL old new   only POLL may rise"
    })
final class DiffCommand implements Callable<Integer> {
  private static final Pattern PERCENTAGE = Pattern.compile("\\+?(\\d+\\.?\\d*|\\.\\d+) ?%|0");

  private final Streams streams;

  @Parameters(index = "0", paramLabel = "OLD", description = ReportFiles.HELP)
  File before = new File("");

  @Parameters(index = "1", paramLabel = "NEW", description = "The same, of the later run.")
  File after = new File("");

  @Option(
      names = "--fail-above",
      paramLabel = "N%",
      description = "Exit with status 1 if a count or sum rose by more than this.")
  @Nullable String limit;

  @Option(names = "--times", description = "Let --fail-above judge times too.")
  boolean times;

  @Mixin RowSelection rows = new RowSelection();
  @Mixin WindowOptions window = new WindowOptions();
  @Mixin OutputOptions output = new OutputOptions();

  DiffCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() {
    RunDiff.Threshold threshold = threshold();
    RowFilter filter = rows.toFilter();
    RowBudget budget = JobMerge.budgetForThisHeap();
    JobSummary old = read(before, 0, new JobMerge(filter, budget));
    JobSummary now = read(after, 1, new JobMerge(filter, budget));
    filter.checkNames(streams);
    RunDiff diff = new RunDiff(old, now, threshold, streams);
    streams.write(
        output.file,
        out -> {
          DiffTable.write(diff.changes(), out);
          if (threshold != null && diff.failures().isEmpty()) {
            out.write(
                "\nPassed: none of "
                    + diff.checked()
                    + " figures rose by more than "
                    + threshold.percent().toPlainString()
                    + "%.\n");
          }
        });
    diff.failures().forEach(failure -> streams.say("failed: " + failure));
    return diff.failures().isEmpty() ? 0 : 1;
  }

  /** Parses {@code --fail-above}. A bare number other than 0 is refused: 0.05 might mean 5%. */
  private RunDiff.@Nullable Threshold threshold() {
    if (limit == null) {
      if (times) {
        throw new ParameterException(output.command(), "--times needs --fail-above");
      }
      return null;
    }
    Matcher number = PERCENTAGE.matcher(limit.strip());
    if (!number.matches()) {
      throw new ParameterException(
          output.command(),
          "--fail-above takes a percentage such as 5% or 0.5%, not '" + limit + "'");
    }
    String digits = number.group(1);
    return new RunDiff.Threshold(digits == null ? BigDecimal.ZERO : new BigDecimal(digits), times);
  }

  private JobSummary read(File run, int place, JobMerge merge) {
    ReportFiles.read(
        List.of(run), window.forRun(place, 2, output.command()), output, streams, merge::add);
    return merge.finish(message -> streams.add(run + ": " + message));
  }
}
