package dev.xstats;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * The figures of a {@link TaskProfiler} at one moment. It never changes. A figure that is not known
 * is empty, not 0. {@code toString()} gives the summary's tables. Only XStats implements this
 * interface and those in it, and later releases may add to them.
 */
public interface TaskReport {
  /** What can happen to a task. */
  enum Event {
    CREATE,
    JOIN,
    FREE,
    REVIVE,
    RUN,
    FINISH,
    CANCEL,
    YIELD,
    SUSPEND,
    RESUME
  }

  /** What a detailed profiler measures for each task. Times are in nanoseconds. */
  enum Figure {
    /** The wall time for which it ran. */
    EXECUTION_TIME,
    /** From its creation, or from when it was due, to its first run. */
    DELAY,
    /** From its first run to its last finish. */
    ACTIVE_TIME,
    /** From its creation to its last finish. */
    COMPLETION_TIME,
    /** From its creation until it was freed. */
    LIFETIME,
    /** The CPU time for which it ran, with {@link TaskProfiler.Clock#CPU}. */
    CPU_TIME,
    /** How often it was revived. */
    REVIVALS,
    /** How often it yielded. */
    YIELDS,
    /** How often it was suspended. */
    SUSPENSIONS,
    /** How often it ran on another worker than before; its first run counts as one. */
    WORKER_CHANGES
  }

  /** The profiler's name. */
  String name();

  /** The mode that it was started in. */
  TaskProfiler.Mode mode();

  /** The clock that the levels were really timed by. */
  TaskProfiler.Clock clock();

  /** The wall time from the start until the stop, or until this report. */
  long periodNanos();

  /** The threads that ran tasks, in the order of the columns {@code ES-0}, {@code ES-1} and on. */
  List<Worker> workers();

  /** How often an event happened, on all threads together. */
  long count(Event event);

  /** How often it happened on threads that ran no task: the column {@code Ext}. */
  long externalCount(Event event);

  /** A figure over the tasks for which it is known; empty if there is none, as in basic mode. */
  Optional<Spread> perTask(Figure figure);

  /** The number of events that were out of order. */
  long outOfOrder();

  /** The number of tasks that watched executors had to pass on unseen. */
  long unobserved();

  /** A platform thread that ran tasks, or all virtual threads. */
  interface Worker {
    /** The thread's name, or words for the threads that share this column. */
    String name();

    /** How often an event happened here. */
    long count(Event event);

    /**
     * The time at a level: 0 is the whole period, 1 a task, 2 a task run inside a task, and 3 the
     * deepest. Each includes those below it. Empty if there is no CPU time to give.
     *
     * @throws IndexOutOfBoundsException unless the level is from 0 to 3
     */
    OptionalLong levelNanos(int level);

    /** The time at level 1 for each task that finished here. */
    OptionalDouble granularityNanos();

    /** The tasks that finished here, for each second of the period. */
    double throughput();

    /** Level 1 as a share of level 0. Threads that share a column may pass 100 together. */
    OptionalDouble busyPercent();
  }

  /** One figure of one or more tasks. */
  interface Spread {
    /** The number of tasks. */
    long count();

    /** The exact sum. */
    BigInteger sum();

    /** The least value. */
    long min();

    /** The greatest value. */
    long max();

    /** The mean. */
    double mean();
  }
}
