package dev.xstats.model;

import java.util.List;
import java.util.Map;

/**
 * A task profiler's figures at one moment.
 *
 * @param usesCpuTime whether the levels are in CPU time
 * @param periodNanos the wall time since its start
 * @param external the threads that ran no task
 * @param perTask those figures that are known for any task
 * @param outOfOrder the events that made no sense where they came
 * @param unobserved the tasks that a watched executor had to pass on unseen
 */
public record TaskReading(
    String name,
    boolean isDetailed,
    boolean usesCpuTime,
    long periodNanos,
    List<WorkerReading> workers,
    WorkerReading external,
    Map<TaskFigure, TaskSpread> perTask,
    long outOfOrder,
    long unobserved) {

  /** How often an event happened on all threads together. */
  public long count(TaskEvent event) {
    return external.count(event) + workers.stream().mapToLong(worker -> worker.count(event)).sum();
  }

  /** A count for each second of the period. */
  public double perSecond(long count) {
    return periodNanos == 0 ? 0 : count * 1e9 / periodNanos;
  }
}
