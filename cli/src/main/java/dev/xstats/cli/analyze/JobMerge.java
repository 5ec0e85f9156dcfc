package dev.xstats.cli.analyze;

import dev.xstats.cli.model.JobSummary;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.RankReport;
import dev.xstats.cli.model.Spread;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Merges the JSON reports of a job as they are read, in any order, and keeps none of them. */
public final class JobMerge {
  private static final int HEAP_BYTES_PER_ROW = 2048;
  private static final int MOST_OPEN_CALLS = 2000;

  private final RowFilter filter;
  private final RowBudget budget;
  private final ReportRankCheck ranks = new ReportRankCheck();
  private final SortedMap<String, TableMerge> tables = new TreeMap<>();
  private final SortedSet<String> unloaded = new TreeSet<>();
  private final List<JobSummary.Open> openCalls = new ArrayList<>();
  private @Nullable Spread runNanos;
  private @Nullable Spread periodNanos;
  private int reports;

  public JobMerge(RowFilter filter, RowBudget budget) {
    this.filter = filter;
    this.budget = budget;
  }

  /** A limit on merged rows, which all the merges of one command share. */
  public static RowBudget budgetForThisHeap() {
    return RowBudget.forThisHeap(HEAP_BYTES_PER_ROW, "use --no-instances or --rows");
  }

  public void add(RankReport report) {
    ranks.add(report);
    for (RankReport.Table table : report.tables()) {
      tables
          .computeIfAbsent(
              table.spec().name(),
              name -> new TableMerge(table.spec(), report.file(), filter, budget))
          .add(reports, report, table);
    }
    unloaded.addAll(report.unloadedTables());
    report.state().openCalls().stream()
        .limit(MOST_OPEN_CALLS - openCalls.size())
        .forEach(call -> openCalls.add(new JobSummary.Open(report.origin().rank(), call)));
    runNanos = plus(runNanos, report, report.state().runNanos());
    periodNanos = plus(periodNanos, report, report.state().periodNanos());
    reports++;
  }

  private static Spread plus(@Nullable Spread earlier, RankReport report, long nanos) {
    Spread one = Spread.of(report.origin().rank(), BigInteger.valueOf(nanos));
    return earlier == null ? one : earlier.plus(one);
  }

  /** The merged summary. At least one report must have been added. */
  public JobSummary finish(Notices notices) {
    if (!unloaded.isEmpty()) {
      notices.add(
          "the figures of these tables went with their class loaders: "
              + String.join(", ", unloaded));
    }
    return new JobSummary(
        ranks.finish(notices),
        Objects.requireNonNull(runNanos),
        Objects.requireNonNull(periodNanos),
        tables.values().stream().flatMap(table -> table.finish(reports).stream()).toList(),
        unloaded,
        openCalls);
  }
}
