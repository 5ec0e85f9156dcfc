package dev.xstats.samples.tasks;

import dev.xstats.TaskProfiler;
import dev.xstats.TaskProfiler.Mode;
import dev.xstats.TaskProfiler.Style;
import dev.xstats.TaskProfiler.View;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Counts the steps of Collatz sequences, in tasks that are too small and then in larger ones. */
public final class Grain {
  private static final int WORKERS = 2;
  private static final int NUMBERS = 400_000;

  private Grain() {}

  /** Prints the profiler's summary for each size of task. */
  public static void main(String[] args) throws InterruptedException, ExecutionException {
    try (TaskProfiler profiler = TaskProfiler.create("collatz")) {
      ExecutorService pool = profiler.watch(Executors.newFixedThreadPool(WORKERS));
      try {
        for (int size : new int[] {1, 5_000}) {
          profiler.start(Mode.DETAILED);
          long steps = countSteps(pool, size);
          profiler.stop();
          System.out.println("Numbers in a task: " + size + "; steps in all: " + steps);
          profiler.print(System.out, View.SUMMARY, Style.FANCY);
          System.out.println();
        }
      } finally {
        pool.shutdown();
      }
    }
  }

  private static long countSteps(ExecutorService pool, int size)
      throws InterruptedException, ExecutionException {
    List<Future<Long>> parts = new ArrayList<>();
    for (int first = 1; first <= NUMBERS; first += size) {
      parts.add(pool.submit(part(first, Math.min(first + size - 1, NUMBERS))));
    }
    long steps = 0;
    for (Future<Long> part : parts) {
      steps += part.get();
    }
    return steps;
  }

  private static Callable<Long> part(int first, int last) {
    return () -> {
      long steps = 0;
      for (int start = first; start <= last; start++) {
        for (long n = start; n != 1; steps++) {
          n = n % 2 == 0 ? n / 2 : 3 * n + 1;
        }
      }
      return steps;
    };
  }
}
