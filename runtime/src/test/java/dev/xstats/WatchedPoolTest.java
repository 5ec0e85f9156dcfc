package dev.xstats;

import static com.google.common.truth.Truth.assertThat;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.xstats.TaskProfiler.Mode;
import dev.xstats.TaskProfiler.View;
import dev.xstats.TaskReport.Event;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A watched {@code ThreadPoolExecutor} shows the program only its own tasks. */
class WatchedPoolTest extends WithTaskProfiler {
  private final List<Integer> ran = new CopyOnWriteArrayList<>();

  private final class Job implements Runnable, Comparable<Job> {
    final int priority;

    Job(int priority) {
      this.priority = priority;
    }

    @Override
    public void run() {
      ran.add(priority);
    }

    @Override
    public int compareTo(Job other) {
      return Integer.compare(priority, other.priority);
    }

    @Override
    public String toString() {
      return "job " + priority;
    }
  }

  @BeforeEach
  void start() {
    profiler.start(Mode.DETAILED);
  }

  private ThreadPoolExecutor bare(BlockingQueue<Runnable> queue) {
    return owned(new ThreadPoolExecutor(1, 1, 0, SECONDS, queue));
  }

  private ThreadPoolExecutor watch(ThreadPoolExecutor pool) {
    return (ThreadPoolExecutor) profiler.watch(pool);
  }

  private void runThreeOneTwo(ThreadPoolExecutor pool) throws InterruptedException {
    CountDownLatch blocked = block(pool);
    List.of(3, 1, 2).forEach(priority -> pool.execute(new Job(priority)));
    blocked.countDown();
    drain(pool);
    assertThat(ran).containsExactly(1, 2, 3).inOrder();
  }

  @Test
  void aPriorityQueueKeepsItsOrder() throws InterruptedException {
    runThreeOneTwo(watch(bare(new PriorityBlockingQueue<>())));
    assertOutcomes(4, 0);
  }

  @Test
  void aHandlerCanCancelTheOldestFutureInTheBareQueue() throws InterruptedException {
    ThreadPoolExecutor pool = watch(bare(new ArrayBlockingQueue<>(1)));
    pool.setRejectedExecutionHandler(
        (task, full) -> {
          if (full.getQueue().poll() instanceof Future<?> oldest) {
            oldest.cancel(false);
          }
        });
    CountDownLatch blocked = block(pool);
    FutureTask<Integer> future = new FutureTask<>(() -> 1);
    pool.execute(future);
    pool.execute(new Job(1));
    assertThat(future.isCancelled()).isTrue();
    blocked.countDown();
    drain(pool);
    assertOutcomes(1, 2);
  }

  @Test
  void theBarePoolPurgesACancelledFutureOfExecute() throws InterruptedException {
    ThreadPoolExecutor bare = bare(new LinkedBlockingQueue<>());
    ThreadPoolExecutor pool = watch(bare);
    CountDownLatch blocked = block(pool);
    FutureTask<Integer> future = new FutureTask<>(() -> 1);
    pool.execute(future);
    future.cancel(false);
    bare.purge();
    assertThat(bare.getQueue()).isEmpty();
    blocked.countDown();
    drain(pool);
    assertOutcomes(1, 1);
  }

  @Test
  void aPriorityQueueKeepsItsOrderUnderTwoProfilers() throws InterruptedException {
    TaskProfiler outer = new OpenTaskProfiler("outer", clocks, new ArrayList<>());
    outer.start(Mode.BASIC);
    runThreeOneTwo((ThreadPoolExecutor) outer.watch(watch(bare(new PriorityBlockingQueue<>()))));
    assertOutcomes(4, 0);
    assertThat(outer.report().count(Event.FINISH)).isEqualTo(4);
  }

  @Test
  void tasksFromBeforeAndAfterTheStartShareAPriorityQueue() throws InterruptedException {
    ThreadPoolExecutor pool = watch(bare(new PriorityBlockingQueue<>()));
    CountDownLatch blocked = block(pool);
    pool.execute(new Job(3));
    profiler.stop();
    pool.execute(new Job(1));
    profiler.start(Mode.BASIC);
    pool.execute(new Job(2));
    blocked.countDown();
    drain(pool);
    assertThat(ran).containsExactly(1, 2, 3).inOrder();
  }

  @Test
  void callersGetTheirOwnTasksBack() throws InterruptedException {
    ThreadPoolExecutor bare = bare(new PriorityBlockingQueue<>());
    List<Runnable> rejected = new ArrayList<>();
    RejectedExecutionHandler handler = (task, from) -> rejected.add(task);
    bare.setRejectedExecutionHandler(handler);
    ThreadPoolExecutor pool = watch(bare);
    List<Job> jobs = List.of(new Job(3), new Job(1), new Job(2), new Job(4), new Job(5));
    block(pool);
    jobs.subList(0, 4).forEach(pool::execute);

    assertThat(pool.getQueue()).containsExactlyElementsIn(jobs.subList(0, 4));
    assertThat(pool.remove(jobs.get(2))).isTrue();
    assertThat(pool.remove(jobs.get(2))).isFalse();
    assertThat(pool.getQueue().poll()).isSameInstanceAs(jobs.get(1));
    assertThat(pool.shutdownNow()).containsExactly(jobs.get(0), jobs.get(3)).inOrder();
    pool.execute(jobs.get(4));
    assertThat(rejected).containsExactly(jobs.get(4));
    assertThat(pool.getRejectedExecutionHandler()).isSameInstanceAs(handler);
    drain(pool);
    assertThat(ran).isEmpty();
    assertOutcomes(1, 5);
  }

  @ParameterizedTest
  @CsvSource({
    "AbortPolicy,         false, 1,   1",
    "DiscardPolicy,       false, 1,   1",
    "DiscardOldestPolicy, false, 2,   1",
    "CallerRunsPolicy,    false, 2 1, 0",
    "AbortPolicy,         true,  1,   1",
    "DiscardPolicy,       true,  1,   1",
    "DiscardOldestPolicy, true,  2,   1",
    "CallerRunsPolicy,    true,  2 1, 0"
  })
  @SuppressWarnings("FutureReturnValueIgnored") // A discarded task's future never completes.
  void aFullQueueGivesEachTaskOneOutcome(String policy, boolean submits, String order, int lost)
      throws Exception {
    ThreadPoolExecutor pool = watch(bare(new ArrayBlockingQueue<>(1)));
    pool.setRejectedExecutionHandler(
        Class.forName(ThreadPoolExecutor.class.getName() + "$" + policy)
            .asSubclass(RejectedExecutionHandler.class)
            .getConstructor()
            .newInstance());
    CountDownLatch blocked = block(pool);
    for (Job job : List.of(new Job(1), new Job(2))) {
      Runnable give = submits ? () -> pool.submit(job) : () -> pool.execute(job);
      if (policy.equals("AbortPolicy") && job.priority == 2) {
        assertThat(assertThrows(RejectedExecutionException.class, give::run))
            .hasMessageThat()
            .contains("job 2");
      } else {
        give.run();
      }
    }
    blocked.countDown();
    drain(pool);
    assertThat(String.join(" ", ran.stream().map(String::valueOf).toList())).isEqualTo(order);
    assertOutcomes(3 - lost, lost);
  }

  @Test
  void aFutureIsWhatTheQueueHolds() throws InterruptedException {
    ThreadPoolExecutor bare = bare(new LinkedBlockingQueue<>());
    ThreadPoolExecutor pool = watch(bare);
    block(pool);
    Future<?> cancelled = pool.submit(new Job(1));
    Future<?> removed = pool.submit(new Job(2));
    Future<?> left = pool.submit(new Job(3));
    FutureTask<Void> own = new FutureTask<>(new Job(4), null);
    pool.execute(own);
    cancelled.cancel(false);
    own.cancel(false);
    pool.purge();
    assertThat(bare.getQueue()).containsExactly(removed, left);
    assertThat(pool.remove((Runnable) removed)).isTrue();
    assertThat(pool.shutdownNow()).containsExactly(left);
    drain(pool);
    ((Runnable) left).run();
    assertThat(ran).containsExactly(3);
    assertOutcomes(1, 4);
  }

  @Test
  void aComparatorOfTheProgramsMeetsNoWrapper() throws InterruptedException {
    Comparator<Runnable> order = Comparator.comparingInt(task -> ((Job) task).priority);
    runThreeOneTwo(watch(bare(new PriorityBlockingQueue<>(4, order))));
    assertOutcomes(0, 0);
    assertThat(csv(View.SUMMARY)).contains("Approx. ULT granularity [s], \n");
    assertThat(csv(View.SUMMARY)).endsWith("# of unobserved ULTs, 4\n");
  }

  @Test
  void norDoesAPoolsHook() throws Exception {
    List<Object> seen = new CopyOnWriteArrayList<>();
    ThreadPoolExecutor pool =
        watch(
            owned(
                new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>()) {
                  @Override
                  protected void beforeExecute(Thread thread, Runnable task) {
                    seen.add(task);
                  }

                  @Override
                  protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
                    seen.add(task);
                    return super.newTaskFor(task);
                  }
                }));
    Job job = new Job(1);
    Callable<Integer> call = () -> 7;
    pool.execute(job);
    assertThat(pool.submit(call).get()).isEqualTo(7);
    assertThat(seen).containsAtLeast(job, call);
    assertThat(profiler.report().unobserved()).isEqualTo(2);
  }

  @Test
  void norDoesAQueueOfTheProgramsWhichStaysItsOwn() throws InterruptedException {
    final class Jobs extends LinkedBlockingQueue<Runnable> {
      private static final long serialVersionUID = 1;

      @Override
      public boolean offer(Runnable task) {
        return ((Job) task).priority > 0 && super.offer(task);
      }
    }
    Jobs queue = new Jobs();
    ThreadPoolExecutor pool = watch(bare(queue));
    pool.prestartCoreThread();
    pool.execute(new Job(1));
    drain(pool);
    assertThat(ran).containsExactly(1);
    assertThat(pool.getQueue()).isSameInstanceAs(queue);
    assertThat(profiler.report().unobserved()).isEqualTo(1);
  }

  @Test
  void norDoesAFutureOfTheProgramsInAPriorityQueue() throws InterruptedException {
    final class Ranked<T> extends FutureTask<T> implements Comparable<Ranked<?>> {
      final Job job;

      Ranked(Job job) {
        super(job, null);
        this.job = job;
      }

      @Override
      public int compareTo(Ranked<?> other) {
        return job.compareTo(other.job);
      }
    }
    ThreadPoolExecutor pool =
        watch(
            owned(
                new ThreadPoolExecutor(1, 1, 0, SECONDS, new PriorityBlockingQueue<>()) {
                  @Override
                  protected <T> RunnableFuture<T> newTaskFor(Runnable task, T result) {
                    return new Ranked<>((Job) task);
                  }
                }));
    CountDownLatch blocked = block(pool);
    pool.execute(new Ranked<>(new Job(2)));
    Future<?> first = pool.submit(new Job(1));
    blocked.countDown();
    drain(pool);
    assertThat(first.isDone()).isTrue();
    assertThat(ran).containsExactly(1, 2).inOrder();
  }

  @Test
  void aPoolThatGuardsItsHandlerKeepsIt() throws Exception {
    ThreadPoolExecutor pool =
        watch(
            owned(
                new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>()) {
                  @Override
                  public void setRejectedExecutionHandler(RejectedExecutionHandler handler) {
                    throw new UnsupportedOperationException();
                  }
                }));
    pool.execute(new Job(1));
    pool.submit(new Job(2)).get();
    drain(pool);
    assertThat(ran).containsExactly(1, 2).inOrder();
    assertOutcomes(1, 0);
    assertThat(profiler.report().unobserved()).isEqualTo(1);
  }

  @Test
  void aHandlerThatIsSetWhileTasksArriveIsNotLost() throws InterruptedException {
    ThreadPoolExecutor pool = watch(bare(new LinkedBlockingQueue<>()));
    pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
    pool.shutdown();
    Future<?> arrivals =
        thread("arrivals")
            .submit(
                () -> {
                  while (!Thread.interrupted()) {
                    pool.execute(() -> {});
                  }
                });
    while (profiler.report().count(Event.CREATE) == 0) {
      Thread.sleep(1);
    }
    for (int i = 0; i < 100_000; i++) {
      RejectedExecutionHandler handler = new ThreadPoolExecutor.DiscardPolicy();
      pool.setRejectedExecutionHandler(handler);
      if (pool.getRejectedExecutionHandler() != handler) {
        throw new AssertionError("handler " + i + " was lost");
      }
    }
    arrivals.cancel(true);
  }

  @Test
  @SuppressWarnings("FutureReturnValueIgnored") // It never completes.
  void aFutureThatTheProgramsHandlerDropsIsFoundCancelled() {
    ThreadPoolExecutor pool = watch(bare(new LinkedBlockingQueue<>()));
    List<WeakReference<Runnable>> dropped = new ArrayList<>();
    pool.setRejectedExecutionHandler((task, from) -> dropped.add(new WeakReference<>(task)));
    pool.shutdown();
    pool.submit(new Job(1));
    while (!dropped.get(0).refersTo(null)) {
      System.gc();
    }
    assertOutcomes(0, 1);
  }

  @Test
  void oneThatItRunsHasFinished() throws Exception {
    ThreadPoolExecutor pool = watch(bare(new LinkedBlockingQueue<>()));
    pool.setRejectedExecutionHandler((task, from) -> task.run());
    pool.shutdown();
    assertThat(pool.submit(() -> 7).get()).isEqualTo(7);
    assertOutcomes(1, 0);
  }

  @Test
  void aTaskThatTheQueueRefusesByThrowingIsCancelled() {
    BlockingQueue<Runnable> queue = watch(bare(new PriorityBlockingQueue<>())).getQueue();
    assertThrows(ClassCastException.class, () -> queue.offer(() -> {}));
    assertThrows(ClassCastException.class, () -> queue.put(() -> {}));
    assertOutcomes(0, 2);
  }

  @Test
  void purgingPassesOverTheQueueOnce() throws InterruptedException {
    AtomicInteger comparisons = new AtomicInteger();
    final class Counted extends FutureTask<Void> {
      Counted() {
        super(() -> null);
      }

      @Override
      public boolean equals(Object other) {
        comparisons.incrementAndGet();
        return this == other;
      }

      @Override
      public int hashCode() {
        return 0;
      }
    }
    ThreadPoolExecutor bare = bare(new LinkedBlockingQueue<>());
    block(bare);
    for (int i = 0; i < 100; i++) {
      Counted task = new Counted();
      bare.execute(task);
      if (i >= 50) {
        task.cancel(false);
      }
    }
    watch(bare).purge();
    assertThat(bare.getQueue()).hasSize(50);
    assertThat(comparisons.get()).isEqualTo(0);
  }

  @Test
  void itsSettingsAreTheBarePools() {
    ThreadPoolExecutor bare = bare(new LinkedBlockingQueue<>());
    ThreadPoolExecutor pool = watch(bare);
    pool.setMaximumPoolSize(3);
    pool.setCorePoolSize(2);
    assertThat(pool.prestartAllCoreThreads()).isEqualTo(2);
    assertThat(bare.getPoolSize()).isEqualTo(2);
    assertThat(watch(pool)).isSameInstanceAs(pool);
  }

  /** One that a later JDK adds would act on a pool with no threads. */
  @Test
  void itInheritsNoMethodOfThePool() {
    List<String> inherited =
        List.of(watch(bare(new LinkedBlockingQueue<>())).getClass().getMethods()).stream()
            .filter(method -> method.getDeclaringClass().getName().startsWith("java.util"))
            .map(Object::toString)
            .toList();
    assertThat(inherited).isEmpty();
  }
}
