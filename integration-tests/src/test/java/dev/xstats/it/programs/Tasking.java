package dev.xstats.it.programs;

import dev.xstats.TaskProfiler;
import dev.xstats.TaskProfiler.Clock;
import dev.xstats.TaskProfiler.Mode;
import dev.xstats.TaskReport;
import dev.xstats.TaskReport.Event;
import dev.xstats.TaskReport.Figure;
import dev.xstats.XStats;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Uses a task profiler in the way that its first argument names. */
public final class Tasking {
  private static final int IN_FLIGHT = 1000;

  private Tasking() {}

  public static void main(String[] args) throws Exception {
    TaskProfiler profiler = TaskProfiler.create("io\n0> forged");
    int tasks = Integer.parseInt(args[1]);
    profiler.start(Mode.DETAILED, args[0].equals("cpu") ? Clock.CPU : Clock.WALL);
    switch (args[0]) {
      case "exit" -> run(profiler.watch(Executors.newFixedThreadPool(1)), tasks);
      case "dump" -> {
        run(profiler.watch(Executors.newFixedThreadPool(1)), tasks);
        XStats.dump();
        profiler.stop();
        XStats.dump();
      }
      case "cpu" -> sleepOnce(profiler);
      default -> measureHeap(profiler, args[0], tasks);
    }
  }

  private static void sleepOnce(TaskProfiler profiler) throws InterruptedException {
    TaskProfiler.Task task = profiler.created();
    task.running();
    Thread.sleep(200);
    task.finished();
    TaskReport report = profiler.report();
    long nanos = report.workers().get(0).levelNanos(1).orElseThrow();
    System.out.println(report.clock() + (nanos < 100_000_000 ? " leaves out" : " has") + " sleep");
  }

  /** Prints by how many bytes the heap has grown, and then how many tasks were counted. */
  private static void measureHeap(TaskProfiler profiler, String how, int tasks) throws Exception {
    work(profiler, how, tasks / 100);
    long before = Heap.used();
    work(profiler, how, tasks - tasks / 100);
    if (how.equals("neverFreed")) {
      // What the collector has found is dropped as further tasks come, or by a report.
      System.gc();
      profiler.report();
    }
    System.out.println(Heap.used() - before);
    TaskReport report = profiler.report();
    System.out.println(report.count(Event.FINISH));
    System.out.println(report.perTask(Figure.EXECUTION_TIME).orElseThrow().count());
  }

  private static void work(TaskProfiler profiler, String how, int tasks) throws Exception {
    switch (how) {
      case "pool" -> run(profiler.watch(Executors.newFixedThreadPool(1)), tasks);
      case "hiddenPool" ->
          run(
              profiler.watch(
                  Executors.unconfigurableExecutorService(Executors.newFixedThreadPool(1))),
              tasks);
      case "virtual" -> {
        Object threads = Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        run(profiler.watch((ExecutorService) threads), tasks);
      }
      default -> {
        for (int i = 0; i < tasks; i++) {
          TaskProfiler.Task task = profiler.created();
          task.running();
          task.finished();
        }
      }
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The pool is awaited as a whole.
  private static void run(ExecutorService pool, int tasks) throws InterruptedException {
    Semaphore batches = new Semaphore(2);
    for (int i = 1; i <= tasks; i++) {
      if (i % IN_FLIGHT == 0) {
        batches.acquire();
        pool.submit(() -> batches.release());
      } else {
        pool.submit(() -> {});
      }
    }
    pool.shutdown();
    pool.awaitTermination(1, TimeUnit.MINUTES);
  }
}
