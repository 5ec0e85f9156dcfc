package dev.xstats;

import static com.google.common.truth.Truth.assertThat;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xstats.TaskProfiler.Mode;
import dev.xstats.TaskReport.Event;
import dev.xstats.TaskReport.Figure;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WatchedExecutorsTest extends WithTaskProfiler {
  private final AtomicInteger runs = new AtomicInteger();
  private final Runnable count = runs::incrementAndGet;

  @BeforeEach
  void start() {
    profiler.start(Mode.DETAILED);
  }

  private ExecutorService watched(String kind) throws ReflectiveOperationException {
    return profiler.watch(
        owned(
            switch (kind) {
              case "fixed" -> Executors.newFixedThreadPool(1);
              case "single" -> Executors.newSingleThreadExecutor();
              case "hidden" ->
                  Executors.unconfigurableExecutorService(Executors.newFixedThreadPool(1));
              case "scheduled" -> Executors.newScheduledThreadPool(1);
              case "forkJoin" -> new ForkJoinPool(1);
              default -> virtualThreads();
            }));
  }

  @ParameterizedTest
  @ValueSource(strings = {"fixed", "single", "hidden", "scheduled", "forkJoin", "virtual"})
  void aHundredTasksRunOnceHoweverTheyAreGiven(String kind) throws Exception {
    ExecutorService pool = watched(kind);
    for (int i = 0; i < 15; i++) {
      pool.execute(count);
      assertThat(pool.submit(count).get()).isNull();
      assertThat(pool.submit(count, "done").get()).isEqualTo("done");
      assertThat(pool.submit(runs::incrementAndGet).get()).isGreaterThan(0);
      CompletableFuture.runAsync(count, pool).get();
    }
    Callable<Integer> call = runs::incrementAndGet;
    assertThat(pool.invokeAll(Collections.nCopies(24, call))).hasSize(24);
    assertThat(pool.invokeAny(List.of(call))).isGreaterThan(0);
    drain(pool);
    assertThat(runs.get()).isEqualTo(100);
    assertOutcomes(100, 0);
    assertThat(perTask(Figure.DELAY).count()).isEqualTo(100);
    assertThat(profiler.report().perTask(Figure.CPU_TIME)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"fixed", "single", "hidden", "scheduled", "forkJoin", "virtual"})
  void failuresAreTheBareExecutors(String kind) throws Exception {
    ExecutorService pool = watched(kind);
    Future<?> failed =
        pool.submit(
            () -> {
              throw new IOException("no disk");
            });
    assertThat(assertThrows(ExecutionException.class, failed::get).toString()).contains("no disk");
    assertThrows(NullPointerException.class, () -> pool.execute(null));
    assertThrows(NullPointerException.class, () -> pool.submit((Runnable) null));
    assertThrows(NullPointerException.class, () -> pool.submit((Callable<?>) null));
    drain(pool);
    assertThrows(RejectedExecutionException.class, () -> pool.execute(count));
    assertThrows(RejectedExecutionException.class, () -> pool.submit(count));
    assertOutcomes(1, 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fixed", "single", "hidden", "scheduled", "forkJoin"})
  void aTaskWhoseFutureIsCancelledIsCountedSo(String kind) throws Exception {
    ExecutorService pool = watched(kind);
    CountDownLatch blocked = block(pool);
    for (int i = 0; i < 200; i++) {
      pool.submit(count).cancel(false);
    }
    assertThat(profiler.report().count(Event.CANCEL)).isEqualTo(200);
    blocked.countDown();
    drain(pool);
    assertOutcomes(1, 200);
    assertThat(perTask(Figure.WORKER_CHANGES).count()).isEqualTo(201);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fixed", "single", "hidden", "scheduled"})
  void shutdownNowReturnsTheFuturesThatWereGivenOut(String kind) throws Exception {
    ExecutorService pool = watched(kind);
    block(pool);
    Future<?> future = pool.submit(count);
    pool.execute(count);
    List<Runnable> left = pool.shutdownNow();
    assertThat(left).hasSize(2);
    assertThat(left).contains(future);
    drain(pool);
    assertOutcomes(1, 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fixed", "single", "hidden", "scheduled", "forkJoin"})
  void aTaskThatHasRunIsNotKeptAlive(String kind) throws Exception {
    Object captured = new Object();
    WeakReference<Object> reference = new WeakReference<>(captured);
    Future<Integer> future = watched(kind).submit(captured::hashCode);
    assertThat(future.get()).isEqualTo(captured.hashCode());
    captured = null;
    future = null;
    while (!reference.refersTo(null)) {
      System.gc();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"fixed", "single"})
  void aFutureThatTellsOfItsCancellationGivesALifetime(String kind) throws Exception {
    ExecutorService pool = watched(kind);
    block(pool);
    Future<?> future = pool.submit(count);
    clocks.at(3);
    future.cancel(false);
    assertThat(perTask(Figure.LIFETIME).max()).isEqualTo(3 * SECOND);
  }

  @Test
  void tasksThatATimedOutCallLeavesAreCancelled() throws Exception {
    ExecutorService pool = watched("fixed");
    CountDownLatch blocked = block(pool);
    List<Callable<Integer>> calls = Collections.nCopies(3, runs::incrementAndGet);
    assertThat(pool.invokeAll(calls, 0, SECONDS).get(2).isCancelled()).isTrue();
    blocked.countDown();
    drain(pool);
    assertOutcomes(1, 3);
  }

  @Test
  void waitingAndRunningAreToldApart() {
    Queue<Runnable> queue = new ArrayDeque<>();
    Executor executor = profiler.watch((Executor) queue::add);
    Executor inline = profiler.watch(Runnable::run);
    clocks.at(1);
    executor.execute(
        () -> {
          clocks.at(6);
          inline.execute(() -> clocks.at(7));
          clocks.at(9);
        });
    clocks.at(4);
    queue.remove().run();
    TaskReport.Worker worker = profiler.report().workers().get(0);
    assertThat(worker.levelNanos(1)).hasValue(5 * SECOND);
    assertThat(worker.levelNanos(2)).hasValue(SECOND);
    assertThat(perTask(Figure.DELAY).max()).isEqualTo(3 * SECOND);
    assertThat(perTask(Figure.EXECUTION_TIME).mean()).isEqualTo(3e9);
    assertThat(perTask(Figure.COMPLETION_TIME).max()).isEqualTo(8 * SECOND);
    assertThat(perTask(Figure.LIFETIME).min()).isEqualTo(SECOND);
  }

  @Test
  void aTaskThatBeganWhileStoppedCountsFromTheStart() {
    Queue<Runnable> queue = new ArrayDeque<>();
    profiler
        .watch((Executor) queue::add)
        .execute(
            () -> {
              clocks.at(10);
              profiler.start(Mode.DETAILED);
              profiler.watch(Runnable::run).execute(() -> clocks.at(12));
              clocks.at(15);
            });
    profiler.stop();
    queue.remove().run();
    TaskReport.Worker worker = profiler.report().workers().get(0);
    assertThat(worker.levelNanos(1)).hasValue(5 * SECOND);
    assertThat(worker.levelNanos(2)).hasValue(2 * SECOND);
    assertThat(perTask(Figure.DELAY).count()).isEqualTo(1);
  }

  @Test
  void aTaskThatThrowsOnTheCallersThreadHasFinished() {
    Executor inline = profiler.watch(Runnable::run);
    assertThrows(NumberFormatException.class, () -> inline.execute(() -> Long.decode("x")));
    assertOutcomes(1, 0);
  }

  @Test
  void aStoppedProfilerLeavesTasksAsTheyAre() {
    profiler.stop();
    List<Runnable> given = new ArrayList<>();
    profiler.watch((Executor) given::add).execute(count);
    assertThat(given).containsExactly(count);
  }

  @Test
  void aScheduledDelayIsNotTimeInTheQueue() throws Exception {
    ScheduledThreadPoolExecutor bare = owned(new ScheduledThreadPoolExecutor(1));
    CountDownLatch blocked = block(bare);
    ScheduledFuture<?> future = profiler.watch(bare).schedule(count, 5, MILLISECONDS);
    clocks.at(2);
    blocked.countDown();
    future.get();
    assertThat(perTask(Figure.DELAY).max()).isEqualTo(2 * SECOND - 5_000_000);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eachRunOfAPeriodicTaskIsATask(boolean hasFixedRate) throws Exception {
    ScheduledExecutorService pool = profiler.watch(owned(Executors.newScheduledThreadPool(1)));
    Runnable thrice =
        () -> {
          clocks.at(runs.incrementAndGet());
          if (runs.get() == 3) {
            throw new IllegalStateException("enough");
          }
        };
    ScheduledFuture<?> future =
        hasFixedRate
            ? pool.scheduleAtFixedRate(thrice, 0, 1, MILLISECONDS)
            : pool.scheduleWithFixedDelay(thrice, 0, 1, MILLISECONDS);
    assertThrows(ExecutionException.class, future::get);
    assertOutcomes(3, 0);
    assertThat(perTask(Figure.DELAY).max()).isEqualTo(hasFixedRate ? 2 * SECOND - 2_000_000 : 0);
    pool.scheduleAtFixedRate(count, 1, 1, HOURS).cancel(false);
    assertOutcomes(3, 1);
  }

  @Test
  void aForkJoinTaskStaysItsOwnFuture() throws Exception {
    ForkJoinTask<?> task = ForkJoinTask.adapt(count);
    Future<?> future = watched("forkJoin").submit((Runnable) task);
    assertThat(future).isSameInstanceAs(task);
    assertThat(profiler.report().unobserved()).isEqualTo(1);
  }

  @Test
  void closingAWatchedCommonPoolReturnsAtOnce() throws Exception {
    assumeTrue(Runtime.version().feature() >= 19, "needs JDK 19 or later");
    ExecutorService common = profiler.watch((ExecutorService) ForkJoinPool.commonPool());
    ((AutoCloseable) common).close();
    assertThat(common.submit(() -> 7).get()).isEqualTo(7);
  }

  @Test
  void aPoolsOwnCloseRunsOnce() throws Exception {
    assumeTrue(Runtime.version().feature() >= 19, "needs JDK 19 or later");
    final class Closing extends ThreadPoolExecutor implements AutoCloseable {
      Closing() {
        super(1, 1, 0, SECONDS, new LinkedBlockingQueue<>());
      }

      @Override
      public void close() {
        runs.incrementAndGet();
      }
    }
    ExecutorService pool = profiler.watch(owned(new Closing()));
    ((AutoCloseable) pool).close();
    assertThat(runs.get()).isEqualTo(1);
    assertThat(pool.isShutdown()).isFalse();
  }
}
