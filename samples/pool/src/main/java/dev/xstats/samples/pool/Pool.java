package dev.xstats.samples.pool;

import dev.xstats.Trace;
import dev.xstats.annotations.CallerLine;
import dev.xstats.annotations.Profiled;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * A bounded pool of objects, with figures of its own. Those are 0 unless the program has the XStats
 * runtime, and then nothing that the program resets or masks changes them.
 *
 * @param <T> what it lends
 */
public final class Pool<T> {
  private final PoolStats.Instance stats = PoolStats.newInstance();
  private final Supplier<T> factory;
  private final BlockingQueue<T> idle;
  private final Semaphore permits;

  /** Makes a pool that lends at most {@code size} objects at a time. */
  public Pool(int size, Supplier<T> factory) {
    this.factory = factory;
    this.idle = new ArrayBlockingQueue<>(size);
    this.permits = new Semaphore(size);
  }

  /** Lends an object, and waits for one if need be. */
  @CallerLine
  @Profiled(category = 'B')
  public T borrow() throws InterruptedException {
    long start = stats.startWait();
    permits.acquire();
    stats.stopWait(start);
    T object = idle.poll();
    T lent = object != null ? object : create();
    stats.countBorrow();
    stats.addActive(1);
    return lent;
  }

  private T create() {
    Trace.printf('C', "creating an object, with %d permits left", permits.availablePermits());
    T object;
    try {
      object = factory.get();
    } catch (RuntimeException e) {
      permits.release();
      throw e;
    }
    stats.countCreate();
    return object;
  }

  /** Takes back an object that {@link #borrow} lent. */
  @CallerLine
  public void release(T object) {
    idle.add(object);
    stats.addActive(-1);
    permits.release();
  }

  /** Whether the figures are being kept. */
  public static boolean hasStatistics() {
    return PoolStats.isActive();
  }

  /** How often this pool has lent an object. */
  public long getBorrowedCount() {
    return stats.lifetimeCount(PoolStats.BORROW);
  }

  /** How many objects this pool has made. */
  public long getCreatedCount() {
    return stats.lifetimeCount(PoolStats.CREATE);
  }

  /** The most objects that this pool has had out at once. */
  public long getMostActive() {
    return PoolStats.isActive() ? stats.readLifetime(PoolStats.ACTIVE).max() : 0;
  }

  /** How often any pool has lent an object. */
  public static long getBorrowedCountOfAllPools() {
    return PoolStats.BORROW.lifetimeCount();
  }
}
