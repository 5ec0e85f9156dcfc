package dev.xstats.output;

import dev.xstats.model.TaskEvent;
import dev.xstats.model.TaskReading;
import dev.xstats.model.WorkerReading;
import dev.xstats.text.JsonWriter;
import java.util.List;

/** The task profilers of a JSON report. */
final class JsonTasks {
  private JsonTasks() {}

  static void write(List<TaskReading> profilers, JsonWriter json) {
    json.name("taskProfilers").block('[');
    profilers.forEach(profiler -> write(profiler, json));
    json.end();
  }

  private static void write(TaskReading profiler, JsonWriter json) {
    json.block('{').name("name").value(profiler.name());
    json.name("mode").value(profiler.isDetailed() ? "detailed" : "basic");
    json.name("clock").value(profiler.usesCpuTime() ? "cpu" : "wall");
    json.name("periodNanos").value(profiler.periodNanos());
    json.name("outOfOrder").value(profiler.outOfOrder());
    json.name("unobserved").value(profiler.unobserved());
    json.name("workers").block('[');
    profiler.workers().forEach(worker -> write(worker, json));
    write(profiler.external(), json.end().name("external"));
    json.name("perTask").block('{');
    profiler
        .perTask()
        .forEach(
            (figure, spread) -> {
              json.name(figure.key()).line('{').name("count").value(spread.count());
              json.name("sum").value(spread.sum());
              json.name("min").value(spread.min()).name("max").value(spread.max()).end();
            });
    json.end().end();
  }

  private static void write(WorkerReading worker, JsonWriter json) {
    json.line('{').name("thread").value(worker.thread()).name("events").line('{');
    for (TaskEvent event : TaskEvent.values()) {
      json.name(event.key()).value(worker.count(event));
    }
    json.end();
    if (!worker.levelNanos().isEmpty()) {
      json.name("levelNanos").line('[');
      worker.levelNanos().forEach(json::value);
      json.end();
    }
    json.end();
  }
}
