package dev.xstats.cli.analyze;

import dev.xstats.cli.model.RankReport;
import dev.xstats.model.Amount;
import dev.xstats.model.Coverage;
import dev.xstats.model.Reading;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import dev.xstats.model.TableSpec;
import dev.xstats.model.TaskEvent;
import dev.xstats.model.TaskFigure;
import dev.xstats.model.TaskReading;
import dev.xstats.model.TaskSpread;
import dev.xstats.model.WorkerReading;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns a rank's task profilers into tables, which are then merged, picked and written as any
 * other. Profilers of one name add up. No class can have these tables' names.
 */
public final class TaskRows {
  private final Map<String, Map<RowSpec, Reading>> tables = new LinkedHashMap<>();

  private TaskRows() {}

  /** The report with the tables of its task profilers after its own. */
  public static RankReport addedTo(RankReport report) {
    TaskRows rows = new TaskRows();
    report.state().taskProfilers().forEach(rows::add);
    List<RankReport.Table> all = new ArrayList<>(report.tables());
    rows.tables.forEach((name, figures) -> all.add(table(name, figures)));
    return new RankReport(
        report.file(),
        report.isFinal(),
        report.origin(),
        report.state(),
        all,
        report.unloadedTables());
  }

  private void add(TaskReading profiler) {
    String name = "tasks:" + profiler.name() + (profiler.usesCpuTime() ? ":cpu" : "");
    Map<RowSpec, Reading> rows = tables.computeIfAbsent(name, key -> new LinkedHashMap<>());
    count(rows, "WORKERS", profiler.workers().size());
    declare(rows, "GRANULARITY", StatKind.TIME_VAL);
    declare(rows, "THROUGHPUT", StatKind.INT_VAL);
    declare(rows, "BUSY_PERCENT", StatKind.INT_VAL);
    for (TaskEvent event : TaskEvent.values()) {
      count(rows, event.name(), profiler.external().count(event));
    }
    profiler.workers().forEach(worker -> add(rows, profiler, worker));
    count(rows, "OUT_OF_ORDER", profiler.outOfOrder());
    count(rows, "UNOBSERVED", profiler.unobserved());
    if (profiler.isDetailed()) {
      addPerTask(tables.computeIfAbsent(name + ":each", key -> new LinkedHashMap<>()), profiler);
    }
  }

  private static void add(Map<RowSpec, Reading> rows, TaskReading profiler, WorkerReading worker) {
    long finishes = worker.count(TaskEvent.FINISH);
    if (!worker.levelNanos().isEmpty()) {
      Amount inTasks = new Amount(finishes, worker.levelNanos().get(1), 0);
      Reading time = Reading.withoutExtremes(StatKind.TIME_VAL, inTasks);
      long each = Math.round(worker.granularityNanos().orElse(0));
      add(rows, "GRANULARITY", finishes == 0 ? time : time.withExtremes(each, each));
    }
    value(rows, "THROUGHPUT", profiler.perSecond(finishes));
    worker.busyPercent().ifPresent(percent -> value(rows, "BUSY_PERCENT", percent));
    for (TaskEvent event : TaskEvent.values()) {
      count(rows, event.name(), worker.count(event));
    }
  }

  private static void addPerTask(Map<RowSpec, Reading> rows, TaskReading profiler) {
    for (TaskFigure figure : TaskFigure.values()) {
      StatKind kind = figure.isTime() ? StatKind.TIME_VAL : StatKind.INT_VAL;
      TaskSpread spread = profiler.perTask().get(figure);
      if (figure == TaskFigure.CPU_TIME && !profiler.usesCpuTime()) {
        continue;
      }
      declare(rows, figure.name(), kind);
      if (spread != null) {
        Amount amount = Amount.of(spread.count(), spread.sum());
        add(rows, figure.name(), new Reading(kind, amount, spread.min(), spread.max()));
      }
    }
  }

  /**
   * Adds an empty row, since every rank must have the same rows in the same order, whatever it
   * recorded.
   */
  private static void declare(Map<RowSpec, Reading> rows, String name, StatKind kind) {
    add(rows, name, Reading.withoutExtremes(kind, Amount.ZERO));
  }

  private static void count(Map<RowSpec, Reading> rows, String name, long count) {
    add(rows, name, Reading.withoutExtremes(StatKind.COUNTER, new Amount(0, count, 0)));
  }

  private static void value(Map<RowSpec, Reading> rows, String name, double value) {
    long whole = Math.round(value);
    Amount one = Amount.of(1, BigInteger.valueOf(whole));
    add(rows, name, new Reading(StatKind.INT_VAL, one, whole, whole));
  }

  private static void add(Map<RowSpec, Reading> rows, String name, Reading reading) {
    rows.merge(new RowSpec(name, reading.kind(), 'U', "", true), reading, Reading::plus);
  }

  private static RankReport.Table table(String name, Map<RowSpec, Reading> rows) {
    return new RankReport.Table(
        new TableSpec(name, List.copyOf(rows.keySet()), List.of(), Map.of()),
        rows.values().stream()
            .map(row -> new RankReport.Row(Coverage.FULL, new RankReport.Values(row, Map.of())))
            .toList(),
        List.of());
  }
}
