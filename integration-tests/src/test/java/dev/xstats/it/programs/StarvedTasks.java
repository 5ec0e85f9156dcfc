package dev.xstats.it.programs;

import dev.xstats.TaskProfiler;
import dev.xstats.TaskReport;
import dev.xstats.TaskReport.Event;
import java.util.concurrent.Executor;

/** Has a task profiler's first events, and later ones, meet a full heap or the end of the stack. */
public final class StarvedTasks {
  private static final int STEPS = 40;
  private static final TaskProfiler PROFILER = TaskProfiler.create("starved");
  private static final Executor BARE = Runnable::run;
  private static final Executor WATCHED = PROFILER.watch(BARE);

  private static int runs;

  @SuppressWarnings("UnnecessaryLambda") // It must exist before the heap is full.
  private static final Runnable TASK = () -> runs++;

  private static Object[] ballast;

  private StarvedTasks() {}

  public static void main(String[] args) {
    PROFILER.start(TaskProfiler.Mode.DETAILED);
    BARE.execute(TASK);
    runs = 0;
    if (args[0].equals("heap")) {
      useFullHeap(1);
      useProfiler();
      useFullHeap(STEPS);
      System.out.println("skipped " + (STEPS + 2 - runs));
    } else {
      useAtEachDepth();
      useAtEachDepth();
    }
    TaskReport before = PROFILER.report();
    useProfiler();
    long finished = PROFILER.report().count(Event.FINISH) - before.count(Event.FINISH);
    System.out.println("finished " + finished + " out of order " + before.outOfOrder());
  }

  private static void useProfiler() {
    WATCHED.execute(TASK);
    TaskProfiler.Task task = PROFILER.created();
    task.running();
    task.finished();
    task.freed();
  }

  /** Each step has 16 more bytes than the last, so that each allocation is once the one to fail. */
  private static void useFullHeap(int steps) {
    Object[] spare = new Object[steps];
    for (int step = 0; step < steps; step++) {
      spare[step] = new Object();
    }
    ballast = Ballast.ofBytes();
    for (int size = 1 << 16; size > 0; size /= 4) {
      try {
        while (true) {
          Object[] piece = new Object[size];
          piece[0] = ballast;
          ballast = piece;
        }
      } catch (OutOfMemoryError full) {
        // Smaller pieces may fit.
      }
    }
    for (int step = 0; step < steps; step++) {
      useProfiler();
      spare[step] = null;
    }
    ballast = null;
  }

  @SuppressWarnings("InfiniteRecursion") // The overflow is the point.
  private static void useAtEachDepth() {
    try {
      useAtEachDepth();
    } catch (StackOverflowError deeperCallFailed) {
      // This depth has its own try below.
    }
    WATCHED.execute(TASK);
    PROFILER.created().freed();
  }
}
