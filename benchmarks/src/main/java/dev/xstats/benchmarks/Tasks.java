package dev.xstats.benchmarks;

import dev.xstats.TaskProfiler;
import dev.xstats.TaskProfiler.Mode;
import dev.xstats.TaskReport.Event;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Empty tasks through a pool of one thread. The worker is held until a batch is queued, so the time
 * is the submitter's cost plus the worker's, with no wake-ups to hide either.
 */
@State(Scope.Thread)
@SuppressWarnings("UnnecessaryLambda") // Every variant is given the same object.
public abstract class Tasks {
  /** The variants between which the added cost is worked out. */
  static final String BASE = "baseOfTheBarePool";

  static final String PEER = "micrometer";

  private static final int BATCH = 10_000;
  private static final int WARM_UP_TURNS = 100;
  private static final Runnable NOTHING = () -> {};

  /** The least that any profiler must add, in order to time a task. */
  private static final Runnable CLOCK_READS =
      () -> {
        long start = System.nanoTime();
        if (System.nanoTime() - start < 0) {
          throw new IllegalStateException("the clock ran backwards");
        }
      };

  /** Tasks that are given to {@code execute}. */
  public static class Executed extends Tasks {
    @Override
    void fill(ExecutorService executor, Runnable task) {
      for (int i = 0; i < BATCH; i++) {
        executor.execute(task);
      }
    }
  }

  /** Tasks that are given to {@code submit}. */
  public static class Submitted extends Tasks {
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The batch is awaited as a whole.
    void fill(ExecutorService executor, Runnable task) {
      for (int i = 0; i < BATCH; i++) {
        executor.submit(task);
      }
    }
  }

  /** Tasks that are submitted to the JDK's single-thread executor. */
  public static class SubmittedToASingleThread extends Submitted {
    @Override
    ExecutorService newPool() {
      return Executors.newSingleThreadExecutor();
    }
  }

  /**
   * Tasks that are submitted to an executor that hides its pool, so the profiler must track their
   * futures.
   */
  public static class SubmittedToAHiddenPool extends Submitted {
    @Override
    ExecutorService newPool() {
      return Executors.unconfigurableExecutorService(super.newPool());
    }
  }

  /** The nanoseconds that each variant took in an iteration, and how many tasks each ran. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Laps {
    public long laps;
    public long baseOfTheBarePool;
    public long twoClockReads;
    public long onlyDelegating;
    public long stopped;
    public long basic;
    public long detailed;
    public long micrometer;
  }

  @SuppressWarnings("this-escape") // No pool depends on a subclass's fields.
  private final ExecutorService bare = newPool();

  private final MeterRegistry registry = new SimpleMeterRegistry();
  private final TaskProfiler basicProfiler = started(Mode.BASIC);
  private final TaskProfiler detailedProfiler = started(Mode.DETAILED);

  /** The least that any wrapper must add. */
  private final ExecutorService delegating = Executors.unconfigurableExecutorService(bare);

  private final ExecutorService stopped = TaskProfiler.create("stopped").watch(bare);
  private final ExecutorService basic = basicProfiler.watch(bare);
  private final ExecutorService detailed = detailedProfiler.watch(bare);
  private final ExecutorService micrometer = ExecutorServiceMetrics.monitor(registry, bare, "pool");
  private final List<Integer> order = Arrays.asList(0, 1, 2, 3, 4, 5, 6);
  private final Random random = new Random(1);
  private long tasks;

  private static TaskProfiler started(Mode mode) {
    TaskProfiler profiler = TaskProfiler.create(mode.name());
    profiler.start(mode);
    return profiler;
  }

  ExecutorService newPool() {
    return Executors.newFixedThreadPool(1);
  }

  abstract void fill(ExecutorService executor, Runnable task);

  /** With both cores at work, the harness's warm-up is too short for the JIT to get through. */
  @Setup
  public void warmUp() throws InterruptedException, ExecutionException {
    for (int turn = 0; turn < WARM_UP_TURNS; turn++) {
      inTurn(new Laps());
    }
  }

  /**
   * Interleaves the variants in changing order, since the machine drifts by more than some differ.
   */
  @Benchmark
  public void inTurn(Laps laps) throws InterruptedException, ExecutionException {
    Collections.shuffle(order, random);
    for (int variant : order) {
      switch (variant) {
        case 0 -> laps.baseOfTheBarePool += time(bare, NOTHING);
        case 1 -> laps.twoClockReads += time(bare, CLOCK_READS);
        case 2 -> laps.stopped += time(stopped, NOTHING);
        case 3 -> laps.basic += time(basic, NOTHING);
        case 4 -> laps.detailed += time(detailed, NOTHING);
        case 5 -> laps.onlyDelegating += time(delegating, NOTHING);
        default -> laps.micrometer += time(micrometer, NOTHING);
      }
    }
    laps.laps += BATCH;
    tasks += BATCH;
  }

  private long time(ExecutorService executor, Runnable task)
      throws InterruptedException, ExecutionException {
    CountDownLatch queued = new CountDownLatch(1);
    Future<Long> released =
        bare.submit(
            () -> {
              queued.await();
              return System.nanoTime();
            });
    long start = System.nanoTime();
    fill(executor, task);
    long filling = System.nanoTime() - start;
    Future<Long> drained = bare.submit(System::nanoTime);
    queued.countDown();
    return filling + drained.get() - released.get();
  }

  @TearDown(Level.Iteration)
  public void checkTotals() {
    long[] counted = {
      basicProfiler.report().count(Event.FINISH),
      detailedProfiler.report().count(Event.FINISH),
      registry.get("executor").timer().count()
    };
    for (long count : counted) {
      if (count != tasks) {
        throw new IllegalStateException(tasks + " tasks, but " + count + " were counted");
      }
    }
  }

  @TearDown
  public void shutDown() {
    bare.shutdown();
  }
}
