package dev.xstats.task;

import java.util.concurrent.Callable;

/** What an executor calls in place of the program's task. */
final class WatchedCallable<V> extends WatchedTask implements Callable<V> {
  private final Callable<V> task;

  WatchedCallable(Recorder recorder, Callable<V> task) {
    super(recorder);
    this.task = task;
  }

  @Override
  public V call() throws Exception {
    if (!claim()) {
      return task.call();
    }
    long span = recorder.beginSpan();
    Slice slice = begin();
    try {
      return task.call();
    } finally {
      end(slice);
      Recorder.endSpan(span);
    }
  }

  @Override
  public String toString() {
    return task.toString();
  }
}
