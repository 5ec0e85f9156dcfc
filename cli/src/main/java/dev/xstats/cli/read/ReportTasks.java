package dev.xstats.cli.read;

import dev.xstats.model.TaskEvent;
import dev.xstats.model.TaskFigure;
import dev.xstats.model.TaskReading;
import dev.xstats.model.TaskSpread;
import dev.xstats.model.WorkerReading;
import java.math.BigInteger;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the task profilers of a JSON report. */
final class ReportTasks {
  private enum Mode {
    BASIC,
    DETAILED
  }

  private enum Clock {
    WALL,
    CPU
  }

  private ReportTasks() {}

  static List<TaskReading> read(@Nullable Json profilers) {
    return profilers == null
        ? List.of()
        : profilers.elements().stream().map(ReportTasks::profiler).toList();
  }

  private static TaskReading profiler(Json profiler) {
    Map<TaskFigure, TaskSpread> perTask = new EnumMap<>(TaskFigure.class);
    for (TaskFigure figure : TaskFigure.values()) {
      Json spread = profiler.get("perTask").find(figure.key());
      if (spread != null) {
        perTask.put(figure, spread(spread));
      }
    }
    return new TaskReading(
        profiler.get("name").text(),
        profiler.get("mode").constantOf(Mode.values()) == Mode.DETAILED,
        profiler.get("clock").constantOf(Clock.values()) == Clock.CPU,
        profiler.get("periodNanos").natural(),
        profiler.get("workers").elements().stream().map(ReportTasks::worker).toList(),
        worker(profiler.get("external")),
        perTask,
        profiler.get("outOfOrder").natural(),
        profiler.get("unobserved").natural());
  }

  private static WorkerReading worker(Json worker) {
    Json levels = worker.find("levelNanos");
    if (levels != null && levels.elements().size() != WorkerReading.LEVELS) {
      throw levels.bad("there are " + WorkerReading.LEVELS + " levels");
    }
    Json events = worker.get("events");
    return new WorkerReading(
        worker.get("thread").text(),
        Stream.of(TaskEvent.values()).map(event -> events.get(event.key()).natural()).toList(),
        levels == null ? List.of() : levels.elements().stream().map(Json::natural).toList());
  }

  private static TaskSpread spread(Json spread) {
    BigInteger sum = spread.get("sum").exact();
    if (sum.signum() < 0) {
      throw spread.get("sum").expected("0 or more");
    }
    long max = spread.get("max").natural();
    return new TaskSpread(
        spread.get("count").number(1, Long.MAX_VALUE), sum, spread.get("min").number(0, max), max);
  }
}
