package dev.xstats;

import dev.xstats.model.TaskEvent;
import dev.xstats.task.ReportedTask;

/** A scheduler's task, as users see it. */
final class TaskHandle implements TaskProfiler.Task {
  private final ReportedTask task;

  TaskHandle(ReportedTask task) {
    this.task = task;
  }

  @Override
  public void running() {
    task.record(TaskEvent.RUN);
  }

  @Override
  public void yielded() {
    task.record(TaskEvent.YIELD);
  }

  @Override
  public void suspended() {
    task.record(TaskEvent.SUSPEND);
  }

  @Override
  public void resumed() {
    task.record(TaskEvent.RESUME);
  }

  @Override
  public void finished() {
    task.record(TaskEvent.FINISH);
  }

  @Override
  public void cancelled() {
    task.record(TaskEvent.CANCEL);
  }

  @Override
  public void joined() {
    task.record(TaskEvent.JOIN);
  }

  @Override
  public void revived() {
    task.record(TaskEvent.REVIVE);
  }

  @Override
  public void freed() {
    task.record(TaskEvent.FREE);
  }
}
