package dev.xstats;

import dev.xstats.TaskProfiler.Clock;
import dev.xstats.TaskProfiler.Mode;
import dev.xstats.TaskProfiler.Style;
import dev.xstats.TaskProfiler.View;
import dev.xstats.model.TaskEvent;
import dev.xstats.model.TaskFigure;
import dev.xstats.model.TaskReading;
import dev.xstats.model.TaskSpread;
import dev.xstats.model.WorkerReading;
import dev.xstats.output.TaskTable;
import dev.xstats.output.TaskTables;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** A task profiler's reading, as users see it. */
record TaskReportView(TaskReading reading) implements TaskReport {
  private static TaskEvent inModel(Event event) {
    return TaskEvent.valueOf(event.name());
  }

  @Override
  public String name() {
    return reading.name();
  }

  @Override
  public Mode mode() {
    return reading.isDetailed() ? Mode.DETAILED : Mode.BASIC;
  }

  @Override
  public Clock clock() {
    return reading.usesCpuTime() ? Clock.CPU : Clock.WALL;
  }

  @Override
  public long periodNanos() {
    return reading.periodNanos();
  }

  @Override
  public List<Worker> workers() {
    return reading.workers().stream().<Worker>map(its -> new WorkerView(reading, its)).toList();
  }

  @Override
  public long count(Event event) {
    return reading.count(inModel(event));
  }

  @Override
  public long externalCount(Event event) {
    return reading.external().count(inModel(event));
  }

  @Override
  public Optional<Spread> perTask(Figure figure) {
    return Optional.ofNullable(reading.perTask().get(TaskFigure.valueOf(figure.name())))
        .map(SpreadView::new);
  }

  @Override
  public long outOfOrder() {
    return reading.outOfOrder();
  }

  @Override
  public long unobserved() {
    return reading.unobserved();
  }

  String asText(View view, Style style) {
    StringBuilder text = new StringBuilder();
    for (TaskTable table :
        view == View.RAW ? TaskTables.raw(reading) : TaskTables.summary(reading)) {
      for (String line : style == Style.CSV ? table.asCsv() : table.asFancy()) {
        text.append(line).append('\n');
      }
    }
    return text.toString();
  }

  @Override
  public String toString() {
    return asText(View.SUMMARY, Style.FANCY);
  }

  private record WorkerView(TaskReading whole, WorkerReading worker) implements Worker {
    @Override
    public String name() {
      return worker.thread();
    }

    @Override
    public long count(Event event) {
      return worker.count(inModel(event));
    }

    @Override
    public OptionalLong levelNanos(int level) {
      Objects.checkIndex(level, WorkerReading.LEVELS);
      List<Long> nanos = worker.levelNanos();
      return nanos.isEmpty() ? OptionalLong.empty() : OptionalLong.of(nanos.get(level));
    }

    @Override
    public OptionalDouble granularityNanos() {
      return worker.granularityNanos();
    }

    @Override
    public double throughput() {
      return whole.perSecond(worker.count(TaskEvent.FINISH));
    }

    @Override
    public OptionalDouble busyPercent() {
      return worker.busyPercent();
    }

    @Override
    public String toString() {
      return name();
    }
  }

  private record SpreadView(TaskSpread spread) implements Spread {
    @Override
    public long count() {
      return spread.count();
    }

    @Override
    public BigInteger sum() {
      return spread.sum();
    }

    @Override
    public long min() {
      return spread.min();
    }

    @Override
    public long max() {
      return spread.max();
    }

    @Override
    public double mean() {
      return spread.mean();
    }

    @Override
    public String toString() {
      return "count=" + count() + " sum=" + sum() + " min=" + min() + " max=" + max();
    }
  }
}
