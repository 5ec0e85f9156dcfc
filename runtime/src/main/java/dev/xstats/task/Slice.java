package dev.xstats.task;

/** What the end of a watched task's run must know of its beginning. */
final class Slice {
  final WorkerCounters counters;
  final SliceStack slices;
  long mark;

  /** The period in which it began, or 0. */
  int periodId;

  long wall;

  /** When it began, by the clock that times the levels: CPU or wall time. */
  long time;

  Slice(WorkerCounters counters, SliceStack slices) {
    this.counters = counters;
    this.slices = slices;
  }
}
