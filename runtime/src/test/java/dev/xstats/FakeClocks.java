package dev.xstats;

import dev.xstats.task.Clocks;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Clocks that a test sets, in seconds. */
final class FakeClocks implements Clocks, Clocks.Cpu {
  /** Near the limit, so that the wall clock wraps round within every test. */
  private static final long ORIGIN = Long.MAX_VALUE - 5;

  private final Map<Long, Long> cpu = new ConcurrentHashMap<>();
  private volatile long wall;

  /** If above 0, the read of the wall clock with this number fails. */
  final AtomicInteger readsUntilFailure = new AtomicInteger();

  void at(long seconds) {
    wall = TimeUnit.SECONDS.toNanos(seconds);
  }

  @SuppressWarnings("deprecation") // Its successor needs Java 19.
  void useCpu(long seconds) {
    cpu.merge(Thread.currentThread().getId(), TimeUnit.SECONDS.toNanos(seconds), Long::sum);
  }

  @Override
  public long wall() {
    if (readsUntilFailure.get() > 0 && readsUntilFailure.decrementAndGet() == 0) {
      throw new OutOfMemoryError("for the test");
    }
    return ORIGIN + wall;
  }

  @Override
  public Cpu cpu() {
    return this;
  }

  @Override
  @SuppressWarnings("deprecation") // Its successor needs Java 19.
  public long ofCurrentThread() {
    return of(Thread.currentThread().getId());
  }

  @Override
  public long of(long threadId) {
    return cpu.getOrDefault(threadId, 0L);
  }

  @Override
  public Map<Long, Long> ofAllThreads() {
    return Map.copyOf(cpu);
  }
}
