package dev.xstats;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;

/**
 * Tells whether tasks are too small, how long they wait and how busy each worker is. It learns of
 * tasks from executors that it {@linkplain #watch(ExecutorService) watches}, or from a scheduler
 * that calls {@link #created}.
 *
 * <p>A profiler is clean, running, stopped or closed. A call that its state does not allow throws
 * {@link IllegalStateException}. While it is running, its summary is part of XStats' reports. Any
 * thread may call it. Only XStats implements this interface, and later releases may add to it.
 */
public interface TaskProfiler extends AutoCloseable {
  /** How much is measured. */
  enum Mode {
    /** The events and times of each worker. */
    BASIC,
    /** Also the figures of each task. */
    DETAILED
  }

  /** What the levels are timed by. */
  enum Clock {
    /** Elapsed time. */
    WALL,
    /** The CPU time of each platform thread. Virtual threads have none. */
    CPU
  }

  /** Which tables are printed. */
  enum View {
    /** The figures as they were counted. */
    RAW,
    /** Granularity, throughput, use of workers, and means. */
    SUMMARY
  }

  /** How tables are printed. */
  enum Style {
    /** With commas, and ten decimals. */
    CSV,
    /** Lined up, with about three figures. */
    FANCY
  }

  /** Makes a clean profiler. Reports show it by its name. */
  static TaskProfiler create(String name) {
    return OpenTaskProfiler.create(name);
  }

  /** An executor that passes each task on to this one, and tells the profiler of it. */
  Executor watch(Executor executor);

  /**
   * An executor that passes everything on to this one, and tells the profiler of the tasks. It goes
   * on working when the profiler is stopped or closed. A watched {@code ThreadPoolExecutor} is one
   * too, unless it is a scheduled one; use its {@code remove} and {@code getQueue}, since the bare
   * pool's queue holds wrappers.
   */
  ExecutorService watch(ExecutorService executor);

  /**
   * A scheduler that passes everything on to this one, and tells the profiler of the tasks. A
   * task's times count from when it is due.
   */
  ScheduledExecutorService watch(ScheduledExecutorService executor);

  /** Starts a period in wall time, and drops any earlier figures. It must not be running. */
  void start(Mode mode);

  /**
   * Starts a period on a clock, and drops any earlier figures. It must not be running. Where the
   * JVM has no CPU time, it warns and uses the wall.
   */
  void start(Mode mode, Clock clock);

  /** Ends the period, and keeps its figures. It must be running. */
  void stop();

  /** Drops the figures, which leaves it clean. It must be stopped. */
  void reset();

  /** The figures so far. It must be running or stopped. */
  TaskReport report();

  /**
   * Prints {@link #report}.
   *
   * @throws java.io.UncheckedIOException if {@code out} fails
   */
  void print(Appendable out, View view, Style style);

  /** Records that a scheduler has made a task, which is ready to run. It never throws. */
  Task created();

  /** Stops it if it is running, and drops its figures. A second call does nothing. */
  @Override
  void close();

  /**
   * A scheduler's task. Call each method on the thread where the event happens. None throws: an
   * event that is out of order is counted as such, and otherwise ignored.
   */
  interface Task {
    /** It was ready, and now runs on this thread. */
    void running();

    /** It was running on this thread, and is ready again. */
    void yielded();

    /** It was running on this thread, and now waits to be resumed. */
    void suspended();

    /** It was suspended, and is ready again. */
    void resumed();

    /** It was running on this thread, and has ended. */
    void finished();

    /** It was ready, suspended or running on this thread, and has ended without finishing. */
    void cancelled();

    /** Someone has waited for it. */
    void joined();

    /** It had ended, and is ready to run anew. */
    void revived();

    /** It is not running, and is done with. A task that is never freed does not leak. */
    void freed();
  }
}
