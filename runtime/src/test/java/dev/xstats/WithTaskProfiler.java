package dev.xstats;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xstats.TaskProfiler.Style;
import dev.xstats.TaskProfiler.View;
import dev.xstats.TaskReport.Event;
import dev.xstats.TaskReport.Figure;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A task profiler on fake clocks, and threads to act on it. */
@Timeout(60)
abstract class WithTaskProfiler {
  static final long SECOND = 1_000_000_000L;

  final FakeClocks clocks = new FakeClocks();
  final TaskProfiler profiler = new OpenTaskProfiler("test", clocks, new ArrayList<>());
  private final List<ExecutorService> pools = new ArrayList<>();

  @AfterEach
  void endThreads() {
    pools.forEach(ExecutorService::shutdownNow);
  }

  <T extends ExecutorService> T owned(T pool) {
    pools.add(pool);
    return pool;
  }

  ExecutorService thread(String name) {
    return owned(Executors.newSingleThreadExecutor(task -> new Thread(task, name)));
  }

  ExecutorService virtualThreads() throws ReflectiveOperationException {
    assumeTrue(Runtime.version().feature() >= 21, "needs JDK 21 or later");
    return owned(
        (ExecutorService)
            Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null));
  }

  /** Sets the clock, and has a thread take some steps. */
  void at(long second, Executor thread, Runnable... steps) {
    clocks.at(second);
    CompletableFuture.runAsync(() -> List.of(steps).forEach(Runnable::run), thread).join();
  }

  /** Keeps a thread of the executor busy until the result is counted down. */
  static CountDownLatch block(Executor executor) throws InterruptedException {
    CountDownLatch begun = new CountDownLatch(1);
    CountDownLatch released = new CountDownLatch(1);
    executor.execute(
        () -> {
          begun.countDown();
          try {
            released.await();
          } catch (InterruptedException shutDown) {
            Thread.currentThread().interrupt();
          }
        });
    begun.await();
    return released;
  }

  static void drain(ExecutorService pool) throws InterruptedException {
    pool.shutdown();
    assertThat(pool.awaitTermination(30, TimeUnit.SECONDS)).isTrue();
  }

  String csv(View view) {
    StringBuilder text = new StringBuilder();
    profiler.print(text, view, Style.CSV);
    return text.toString();
  }

  TaskReport.Spread perTask(Figure figure) {
    return profiler.report().perTask(figure).orElseThrow();
  }

  /** Checks that each task that was created has had one outcome. */
  void assertOutcomes(long finished, long cancelled) {
    TaskReport report = profiler.report();
    long all = finished + cancelled;
    assertThat(
            List.of(Event.CREATE, Event.RUN, Event.FINISH, Event.CANCEL, Event.FREE).stream()
                .map(report::count)
                .toList())
        .isEqualTo(List.of(all, finished, finished, cancelled, all));
    assertThat(report.outOfOrder()).isEqualTo(0);
  }
}
