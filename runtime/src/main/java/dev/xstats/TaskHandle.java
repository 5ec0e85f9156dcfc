package dev.xstats;

import dev.xstats.host.Failures;
import dev.xstats.model.TaskEvent;
import dev.xstats.task.ReportedTask;
import org.jspecify.annotations.Nullable;

/** A scheduler's task, as users see it. */
final class TaskHandle implements TaskProfiler.Task {
  /** Null if there was no memory for the task. Each of its events is then lost. */
  private final @Nullable ReportedTask task;

  TaskHandle(@Nullable ReportedTask task) {
    this.task = task;
  }

  void record(TaskEvent event) {
    if (task != null) {
      task.record(event);
    } else {
      Failures.lost(null);
    }
  }

  @Override
  public void running() {
    record(TaskEvent.RUN);
  }

  @Override
  public void yielded() {
    record(TaskEvent.YIELD);
  }

  @Override
  public void suspended() {
    record(TaskEvent.SUSPEND);
  }

  @Override
  public void resumed() {
    record(TaskEvent.RESUME);
  }

  @Override
  public void finished() {
    record(TaskEvent.FINISH);
  }

  @Override
  public void cancelled() {
    record(TaskEvent.CANCEL);
  }

  @Override
  public void joined() {
    record(TaskEvent.JOIN);
  }

  @Override
  public void revived() {
    record(TaskEvent.REVIVE);
  }

  @Override
  public void freed() {
    record(TaskEvent.FREE);
  }
}
