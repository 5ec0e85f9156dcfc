package dev.xstats;

import static com.google.common.truth.Truth.assertThat;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.xstats.TaskProfiler.Mode;
import dev.xstats.TaskReport.Event;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A method that a pool overrides gets the program's own task, and other tasks stay observed. */
// Only what the pool is given matters, and each task must keep its identity.
@SuppressWarnings({"FutureReturnValueIgnored", "UnnecessaryLambda"})
class PoolSubclassTest extends WithTaskProfiler {
  private static class Pool extends ThreadPoolExecutor {
    Pool() {
      super(1, 1, 0, SECONDS, new LinkedBlockingQueue<>());
    }
  }

  private final List<Object> seen = new CopyOnWriteArrayList<>();
  private final Runnable job = () -> {};
  private final Callable<String> call = () -> "result";

  @BeforeEach
  void start() {
    profiler.start(Mode.BASIC);
  }

  private <T> T see(T task) {
    seen.add(task);
    return task;
  }

  private void assertCounts(long unobserved, long created) {
    assertThat(profiler.report().unobserved()).isEqualTo(unobserved);
    assertThat(profiler.report().count(Event.CREATE)).isEqualTo(created);
  }

  @Test
  void execute() throws Exception {
    class Executes extends Pool {
      @Override
      public void execute(Runnable task) {
        super.execute(see(task));
      }
    }
    ExecutorService pool = profiler.watch(owned(new Executes() {}));
    pool.execute(job);
    Future<?> future = pool.submit(job);
    assertThat(seen).containsExactly(job, future);
    assertCounts(1, 1);
  }

  @Test
  void submitUnderTwoProfilers() {
    class Submits extends ForkJoinPool {
      @Override
      public ForkJoinTask<?> submit(Runnable task) {
        return super.submit(see(task));
      }
    }
    try (TaskProfiler inner = new OpenTaskProfiler("inner", clocks, new ArrayList<>())) {
      ExecutorService pool = profiler.watch(inner.watch((ExecutorService) owned(new Submits())));
      pool.submit(job);
      pool.execute(job);
    }
    assertThat(seen).containsExactly(job);
    assertCounts(1, 1);
  }

  @Test
  void invoke() throws Exception {
    class Invokes extends Pool {
      @Override
      public <T> T invokeAny(Collection<? extends Callable<T>> tasks)
          throws InterruptedException, ExecutionException {
        return super.invokeAny(see(tasks));
      }
    }
    ExecutorService pool = profiler.watch(owned(new Invokes()));
    List<Callable<String>> calls = List.of(call);
    assertThat(pool.invokeAny(calls)).isEqualTo("result");
    pool.submit(call);
    assertThat(seen.get(0)).isSameInstanceAs(calls);
    assertCounts(1, 1);
  }

  @Test
  void removeAndShutdownNow() throws Exception {
    class Removes extends Pool {
      @Override
      public boolean remove(Runnable task) {
        return super.remove(see(task));
      }
    }
    class ShutsDown extends Pool {
      @Override
      public List<Runnable> shutdownNow() {
        List<Runnable> left = super.shutdownNow();
        seen.addAll(left);
        return left;
      }
    }
    for (Pool bare : List.of(new Removes(), new ShutsDown())) {
      block(owned(bare));
      ThreadPoolExecutor pool = (ThreadPoolExecutor) profiler.watch(bare);
      pool.execute(job);
      pool.execute(job);
      assertThat(pool.remove(job)).isTrue();
      assertThat(pool.shutdownNow()).containsExactly(job);
    }
    assertThat(seen).containsExactly(job, job);
    assertCounts(4, 0);
  }

  @Test
  void scheduleWhichExecuteAndSubmitCall() {
    class Schedules extends ScheduledThreadPoolExecutor {
      Schedules() {
        super(1);
      }

      @Override
      public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        return super.schedule(see(task), delay, unit);
      }
    }
    ScheduledExecutorService pool = profiler.watch(owned(new Schedules()));
    pool.schedule(job, 1, HOURS);
    pool.execute(job);
    pool.submit(job);
    pool.scheduleAtFixedRate(job, 1, 1, HOURS);
    assertThat(seen).containsExactly(job, job, job);
    assertCounts(3, 1);
  }

  @Test
  void periodicTasksAndAScheduledPoolsNewTaskFor() throws Exception {
    class Repeats extends ScheduledThreadPoolExecutor {
      Repeats() {
        super(1);
      }

      @Override
      public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long a, long b, TimeUnit unit) {
        return super.scheduleAtFixedRate(see(task), a, b, unit);
      }

      @Override
      protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
        return super.newTaskFor(see(task));
      }
    }
    ScheduledExecutorService pool = profiler.watch(owned(new Repeats()));
    pool.scheduleAtFixedRate(job, 1, 1, HOURS);
    pool.invokeAll(List.of(call));
    pool.submit(call);
    assertThat(seen).containsExactly(job, call);
    assertCounts(2, 1);
  }

  @Test
  void anOverloadIsNoOverride() {
    class Overloads extends Pool {
      void execute(String tenant, Runnable task) {
        see(tenant);
        execute(task);
      }
    }
    Overloads bare = owned(new Overloads());
    bare.execute("a", job);
    profiler.watch(bare).execute(job);
    assertCounts(0, 1);
  }
}
