package dev.xstats.output;

import dev.xstats.model.TaskEvent;
import dev.xstats.model.TaskFigure;
import dev.xstats.model.TaskReading;
import dev.xstats.model.TaskSpread;
import dev.xstats.model.WorkerReading;
import dev.xstats.output.TaskTable.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The five tables of Argobots' profiler, with its labels: a ULT is a task, an ES a worker. */
public final class TaskTables {
  private static final double NANOS_PER_SECOND = 1e9;
  private static final String EVENTS = "# of events of ULT/";
  private static final OptionalDouble ZERO = OptionalDouble.of(0);

  private final TaskReading reading;
  private final List<TaskTable> tables = new ArrayList<>();

  private TaskTables(TaskReading reading) {
    this.reading = reading;
  }

  /** The figures as they were counted. */
  public static List<TaskTable> raw(TaskReading reading) {
    TaskTables raw = new TaskTables(reading);
    raw.addEventsAndLevels();
    if (reading.isDetailed()) {
      raw.addSumsOfTasks();
    }
    raw.addMishaps();
    return raw.tables;
  }

  /** The figures that say how well the tasks are sized and spread. */
  public static List<TaskTable> summary(TaskReading reading) {
    TaskTables summary = new TaskTables(reading);
    summary.addUseOfWorkers();
    summary.addCreations();
    if (reading.isDetailed()) {
      summary.addMeansOfTasks();
    }
    summary.addMishaps();
    return summary.tables;
  }

  /** A profiler's part of the text report. */
  static List<String> inReport(TaskReading reading) {
    List<String> lines = new ArrayList<>(List.of("Task profiler " + reading.name() + ":"));
    summary(reading).forEach(table -> table.asFancy().forEach(line -> lines.add(" " + line)));
    for (int i = 0; i < reading.workers().size(); i++) {
      lines.add(" ES-" + i + ": " + reading.workers().get(i).thread());
    }
    return lines;
  }

  private List<String> headings(List<String> before, List<String> after) {
    List<String> headings = new ArrayList<>(before);
    IntStream.range(0, reading.workers().size()).forEach(i -> headings.add("ES-" + i));
    headings.addAll(after);
    return headings;
  }

  private static Row row(String label, DoubleStream values) {
    return new Row(label, values.mapToObj(OptionalDouble::of).toList());
  }

  private Stream<WorkerReading> allThreads() {
    return Stream.concat(reading.workers().stream(), Stream.of(reading.external()));
  }

  private void addEventsAndLevels() {
    List<Row> rows = new ArrayList<>();
    for (TaskEvent event : TaskEvent.values()) {
      rows.add(row(EVENTS + event.key(), allThreads().mapToDouble(its -> its.count(event))));
    }
    for (int level = 0; level < WorkerReading.LEVELS; level++) {
      List<OptionalDouble> cells = new ArrayList<>();
      for (WorkerReading worker : reading.workers()) {
        List<Long> nanos = worker.levelNanos();
        cells.add(
            nanos.isEmpty()
                ? OptionalDouble.empty()
                : OptionalDouble.of(nanos.get(level) / NANOS_PER_SECOND));
      }
      cells.add(ZERO);
      String approximate = reading.usesCpuTime() ? "" : " (approx.)";
      rows.add(new Row("Level " + level + " elapsed" + approximate + " [s]", cells));
    }
    tables.add(new TaskTable(headings(List.of(), List.of("Ext")), 0, rows));
  }

  private void addSumsOfTasks() {
    List<Row> rows = new ArrayList<>();
    rows.add(withSum("ULT/elapsed", TaskFigure.EXECUTION_TIME));
    rows.add(withSum("ULT/T_firstrun-T_create", TaskFigure.DELAY));
    rows.add(withSum("ULT/T_lastfinish-T_firstrun", TaskFigure.ACTIVE_TIME));
    rows.add(withSum("ULT/T_lastfinish-T_create", TaskFigure.COMPLETION_TIME));
    rows.add(withSum("ULT/T_free-T_create", TaskFigure.LIFETIME));
    if (reading.usesCpuTime()) {
      rows.add(withSum("ULT/actual_elapsed", TaskFigure.CPU_TIME));
    }
    rows.add(withSum(EVENTS + "revive", TaskFigure.REVIVALS));
    rows.add(withSum(EVENTS + "yield", TaskFigure.YIELDS));
    rows.add(withSum(EVENTS + "suspend", TaskFigure.SUSPENSIONS));
    rows.add(withSum(EVENTS + "ES-change", TaskFigure.WORKER_CHANGES));
    tables.add(new TaskTable(List.of("Sum", "Avg", "Min", "Max"), 1, rows));
  }

  private Row withSum(String label, TaskFigure figure) {
    TaskSpread spread = reading.perTask().get(figure);
    if (spread == null) {
      return new Row(
          label, Collections.nCopies(4, wasMissed(figure) ? OptionalDouble.empty() : ZERO));
    }
    double unit = figure.isTime() ? NANOS_PER_SECOND : 1;
    return row(
        label,
        DoubleStream.of(
                spread.sum().doubleValue(),
                spread.mean(),
                (double) spread.min(),
                (double) spread.max())
            .map(value -> value / unit));
  }

  /** Whether tasks had a figure that none was seen to have. Otherwise its average is of nothing. */
  private boolean wasMissed(TaskFigure figure) {
    long reached =
        switch (figure) {
          case ACTIVE_TIME, COMPLETION_TIME -> reading.count(TaskEvent.FINISH);
          case LIFETIME -> reading.count(TaskEvent.FREE);
          default -> reading.workers().size();
        };
    return reached + reading.unobserved() > 0;
  }

  private void addUseOfWorkers() {
    String busy =
        reading.usesCpuTime()
            ? "Non-main scheduling ratio [%]"
            : "Approx. non-main scheduling ratio [%]";
    List<Row> rows =
        List.of(
            averaged("Approx. ULT granularity [s]", TaskTables::granularity),
            averaged("Approx. ULT throughput [/s]", worker -> rate(worker, TaskEvent.FINISH)),
            averaged(busy, WorkerReading::busyPercent),
            averaged(EVENTS + "yield [/s]", worker -> rate(worker, TaskEvent.YIELD)),
            averaged(EVENTS + "suspend [/s]", worker -> rate(worker, TaskEvent.SUSPEND)));
    tables.add(new TaskTable(headings(List.of("Average"), List.of()), 0, rows));
  }

  private static OptionalDouble granularity(WorkerReading worker) {
    return worker.levelNanos().isEmpty()
        ? OptionalDouble.empty()
        : OptionalDouble.of(worker.granularityNanos().orElse(0) / NANOS_PER_SECOND);
  }

  private OptionalDouble rate(WorkerReading worker, TaskEvent event) {
    return OptionalDouble.of(reading.perSecond(worker.count(event)));
  }

  private Row averaged(String label, Function<WorkerReading, OptionalDouble> figure) {
    List<OptionalDouble> cells = new ArrayList<>(reading.workers().stream().map(figure).toList());
    boolean isOfNothing = cells.isEmpty() && reading.unobserved() == 0;
    cells.add(
        0, isOfNothing ? ZERO : cells.stream().flatMapToDouble(OptionalDouble::stream).average());
    return new Row(label, cells);
  }

  private void addCreations() {
    List<Long> counts = new ArrayList<>(List.of(reading.count(TaskEvent.CREATE)));
    allThreads().forEach(its -> counts.add(its.count(TaskEvent.CREATE)));
    List<Row> rows =
        List.of(
            row("# of created ULTs", counts.stream().mapToDouble(count -> count)),
            row("# of created ULTs [/s]", counts.stream().mapToDouble(reading::perSecond)));
    tables.add(new TaskTable(headings(List.of("Sum"), List.of("Ext")), 1, rows));
  }

  private void addMeansOfTasks() {
    List<Row> rows = new ArrayList<>();
    rows.add(withoutSum("ULT execution time [s]", TaskFigure.EXECUTION_TIME));
    if (reading.usesCpuTime()) {
      rows.add(
          withoutSum(
              "ULT granularity (execution time - ES unscheduled time) [s]", TaskFigure.CPU_TIME));
    }
    rows.add(withoutSum("# of yield events per ULT", TaskFigure.YIELDS));
    rows.add(withoutSum("# of suspend events per ULT", TaskFigure.SUSPENSIONS));
    rows.add(withoutSum("# of execution stream changes per ULT", TaskFigure.WORKER_CHANGES));
    rows.add(
        withoutSum(
            "Active time per ULT (last finish time - first execution time) [s]",
            TaskFigure.ACTIVE_TIME));
    rows.add(
        withoutSum(
            "Execution delay per ULT (first execution time - creation time) [s]",
            TaskFigure.DELAY));
    rows.add(
        withoutSum(
            "Completion time per ULT (last finish time - creation time) [s]",
            TaskFigure.COMPLETION_TIME));
    rows.add(withoutSum("Lifetime per ULT (free time - create time) [s]", TaskFigure.LIFETIME));
    List<String> headings = List.of("Avg", "Min", "Max");
    tables.add(new TaskTable(headings, headings.size(), rows));
  }

  private Row withoutSum(String label, TaskFigure figure) {
    List<OptionalDouble> cells = withSum(label, figure).cells();
    return new Row(label, cells.subList(1, cells.size()));
  }

  /** A table of our own, which appears only if the others miss something. */
  private void addMishaps() {
    List<Row> rows = new ArrayList<>();
    if (reading.outOfOrder() > 0) {
      rows.add(row("# of out-of-order events", DoubleStream.of((double) reading.outOfOrder())));
    }
    if (reading.unobserved() > 0) {
      rows.add(row("# of unobserved ULTs", DoubleStream.of((double) reading.unobserved())));
    }
    if (!rows.isEmpty()) {
      tables.add(new TaskTable(List.of("Sum"), 1, rows));
    }
  }
}
