package dev.xstats.cli.render;

import static dev.xstats.cli.render.JsonTree.each;
import static dev.xstats.cli.render.JsonTree.object;

import dev.xstats.cli.analyze.ImbalancedRows;
import dev.xstats.cli.model.JobSummary;
import dev.xstats.cli.model.JobSummary.Section;
import dev.xstats.cli.model.Measure;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.RankSeries;
import dev.xstats.cli.model.RowSummary;
import dev.xstats.cli.model.RunFindings.Job;
import dev.xstats.cli.model.RunFindings.Worker;
import dev.xstats.cli.model.Spread;
import dev.xstats.model.StatKind;
import dev.xstats.model.TaskEvent;
import dev.xstats.model.WorkerReading;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The part of the page's data that comes from JSON reports. */
final class PageRows {
  private static final int ROWS = 20_000;
  private static final int CURVES = 2_000;

  private int curves;

  private PageRows() {}

  static Object of(Job job, Notices limits) {
    JobSummary summary = job.summary();
    return object(
        "program",
        summary.jobRanks().program(),
        "size",
        summary.jobRanks().size(),
        "runNanos",
        summary.runNanos().max(),
        "periodNanos",
        summary.periodNanos().max(),
        "rows",
        new PageRows().rows(summary.sections(), limits),
        "uneven",
        each(job.uneven(), PageRows::series),
        "openCalls",
        each(
            summary.openCalls(),
            open ->
                object(
                    "rank",
                    open.rank(),
                    "thread",
                    open.call().thread(),
                    "name",
                    open.call().name(),
                    "nanos",
                    open.call().nanos())),
        "workers",
        each(job.workers(), PageRows::worker));
  }

  /** The rows of all sections. Instances come last, so that the limit drops them first. */
  private List<Object> rows(List<Section> sections, Notices limits) {
    List<Object> rows = new ArrayList<>();
    for (Section section :
        sections.stream().sorted(Comparator.comparing(each -> each.instance() != null)).toList()) {
      section.rows().stream().limit(ROWS - rows.size()).forEach(row -> rows.add(row(section, row)));
    }
    int all = sections.stream().mapToInt(section -> section.rows().size()).sum();
    if (all > ROWS) {
      limits.add("the page has the first " + ROWS + " of " + all + " rows");
    }
    if (curves > CURVES) {
      limits.add("the page has the first " + CURVES + " of " + curves + " percentile plots");
    }
    return rows;
  }

  private Object row(Section section, RowSummary row) {
    StatKind kind = row.spec().kind();
    Measure main = ImbalancedRows.mainMeasure(kind);
    Spread spread = row.spreads().get(main);
    Map<String, Object> json =
        object(
            "table", section.table(),
            "instance", section.instance(),
            "name", row.name(),
            "description", row.spec().description(),
            "unit", unit(row),
            "rate", row.rate().isEmpty() ? null : row.rate(),
            "estimate", row.isEstimate(main) ? true : null,
            "coverage", row.coverageInWords());
    if (spread == null) {
      return json;
    }
    row.spreads().keySet().forEach(measure -> json.put(measure.toString(), row.total(measure)));
    json.putAll(row.distribution());
    if (spread.ranks() > 1) {
      json.putAll(object("imbalance", spread.imbalance(), "highestRank", spread.highestRank()));
    }
    long samples = row.merged().histogram().count();
    if (samples > 0 && ++curves <= CURVES) {
      json.putAll(
          object("samples", samples, "curve", PageCurves.of(samples, row.merged()::percentile)));
    }
    return json;
  }

  private static String unit(RowSummary row) {
    return row.spec().kind() == StatKind.TIME_VAL ? PageData.NANOS : row.spec().options().unit();
  }

  private static Object series(RankSeries series) {
    return object(
        "table", series.table(),
        "name", series.row().name(),
        "measure", ImbalancedRows.mainMeasure(series.row().spec().kind()),
        "unit", unit(series.row()),
        "ranks", series.byRank().keySet(),
        "values", series.byRank().values());
  }

  private static Object worker(Worker worker) {
    WorkerReading reading = worker.reading();
    long finished = reading.count(TaskEvent.FINISH);
    return object(
        "profiler",
            worker.profiler().name() + (worker.profiler().usesCpuTime() ? " (CPU time)" : ""),
        "rank", worker.rank(),
        "thread", reading.thread(),
        "finished", finished,
        "throughput", worker.profiler().perSecond(finished),
        "granularity", reading.granularityNanos().orElse(Double.NaN),
        "busy", reading.busyPercent().orElse(Double.NaN),
        "yields", reading.count(TaskEvent.YIELD),
        "suspensions", reading.count(TaskEvent.SUSPEND));
  }
}
