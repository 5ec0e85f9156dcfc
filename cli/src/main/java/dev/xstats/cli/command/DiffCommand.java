package dev.xstats.cli.command;

import dev.xstats.cli.analyze.DiffGate;
import dev.xstats.cli.analyze.JobMerge;
import dev.xstats.cli.analyze.RowBudget;
import dev.xstats.cli.analyze.RowFilter;
import dev.xstats.cli.analyze.RunDiff;
import dev.xstats.cli.model.JobSummary;
import dev.xstats.cli.render.DiffTable;
import java.io.File;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
      "  xstats diff --fail-above 0%% --ignore POLL old new   only POLL may rise",
      "  xstats diff --fail-below HIT=10%% old new            HIT may fall by a tenth"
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
      paramLabel = "[ROW=]N%",
      description =
          "Exit with status 1 if a count or sum rose by more than this. Repeat it to give a row or table its own limit.")
  List<String> above = new ArrayList<>();

  @Option(
      names = "--fail-below",
      paramLabel = "[ROW=]N%",
      description = "The same, if one fell by more than this.")
  List<String> below = new ArrayList<>();

  @Option(names = "--times", description = "Judge times too.")
  boolean times;

  @Option(names = "--peaks", description = "Judge gauges' peaks and values' maxima too.")
  boolean peaks;

  @Option(names = "--percentiles", description = "Judge p50 and p99 too.")
  boolean percentiles;

  @Mixin RowSelection rows = new RowSelection();
  @Mixin WindowOptions window = new WindowOptions();
  @Mixin OutputOptions output = new OutputOptions();

  DiffCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() {
    DiffGate gate = gate();
    RowFilter filter = rows.toFilter();
    RowBudget budget = JobMerge.budgetForThisHeap();
    JobSummary old = read(before, 0, new JobMerge(filter, budget));
    JobSummary now = read(after, 1, new JobMerge(filter, budget));
    filter.checkNames(streams);
    RunDiff diff = new RunDiff(old, now, gate, streams);
    streams.write(
        output.file,
        out -> {
          DiffTable.write(diff.changes(), out);
          if (gate.isOn() && diff.failures().isEmpty()) {
            out.write(
                "\nPassed: none of " + diff.checked() + " figures " + gate.describe() + ".\n");
          }
        });
    diff.failures().forEach(failure -> streams.say("failed: " + failure));
    return diff.failures().isEmpty() ? 0 : 1;
  }

  private DiffGate gate() {
    DiffGate gate =
        new DiffGate(
            limits("--fail-above", above),
            limits("--fail-below", below),
            times,
            peaks,
            percentiles);
    if (!gate.isOn() && (times || peaks || percentiles)) {
      throw new ParameterException(
          output.command(),
          (times ? "--times" : peaks ? "--peaks" : "--percentiles")
              + " needs --fail-above or --fail-below");
    }
    return gate;
  }

  /** A bare number other than 0 is refused: 0.05 might mean 5%. */
  private List<DiffGate.Limit> limits(String option, List<String> texts) {
    List<DiffGate.Limit> limits = new ArrayList<>();
    for (String text : texts) {
      int equals = text.indexOf('=');
      Matcher number = PERCENTAGE.matcher(text.substring(equals + 1).strip());
      if (!number.matches()) {
        throw new ParameterException(
            output.command(),
            option + " takes a percentage such as 5% or 0.5%, not '" + text + "'");
      }
      String digits = number.group(1);
      limits.add(
          new DiffGate.Limit(
              text.substring(0, Math.max(equals, 0)).strip(),
              digits == null ? BigDecimal.ZERO : new BigDecimal(digits)));
    }
    return limits;
  }

  private JobSummary read(File run, int place, JobMerge merge) {
    ReportFiles.read(
        List.of(run), window.forRun(place, 2, output.command()), output, streams, merge::add);
    return merge.finish(message -> streams.add(run + ": " + message));
  }
}
