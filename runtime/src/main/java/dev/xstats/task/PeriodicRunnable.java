package dev.xstats.task;

/** A periodic task. Each run counts as a task of its own, which the end of the last one creates. */
final class PeriodicRunnable extends WatchedRunnable {
  private final PendingOutcome repeating = new PendingOutcome(this);
  private final boolean hasFixedRate;
  private final long intervalNanos;

  /** At a fixed rate, when by the wall clock the next run is due, however late the last was. */
  private long nextRun;

  PeriodicRunnable(
      Recorder recorder, Runnable task, boolean hasFixedRate, long delayNanos, long intervalNanos) {
    super(recorder, task);
    this.hasFixedRate = hasFixedRate;
    this.intervalNanos = intervalNanos;
    outcome = repeating;
    nextRun = recorder.clocks.wall() + delayNanos;
  }

  @Override
  long dueAt(Period period, long now, long delayNanos) {
    return hasFixedRate ? nextRun - period.startNanos : now + delayNanos;
  }

  @Override
  public void run() {
    if (!repeating.claim(false)) {
      task.run();
      return;
    }
    boolean repeats = false;
    try {
      runClaimed();
      if (!isFutureCancelled()) {
        nextRun += intervalNanos;
        create(intervalNanos);
        repeats = true;
      }
    } finally {
      repeating.release(repeats);
    }
  }
}
