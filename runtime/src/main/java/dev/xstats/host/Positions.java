package dev.xstats.host;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Each thread's {@link Position}. They are kept whatever the masks say, since a freeze that was
 * missed while off would be unbalanced for ever.
 */
public final class Positions {
  private static final int LEAST_SWEEP_INTERVAL = 64;

  private static final ThreadMap<Position> OF_PLATFORM_THREADS = new ThreadMap<>(1024);
  private static final AtomicInteger ARRIVALS_UNTIL_SWEEP = new AtomicInteger(LEAST_SWEEP_INTERVAL);

  /** Virtual threads are never pooled, so their locals are neither wiped nor long-lived. */
  private static final ThreadLocal<@Nullable Position> OF_VIRTUAL_THREADS = new ThreadLocal<>();

  /** Until then there is no need to read the local, which allocates on each new thread. */
  private static volatile boolean anyVirtual;

  private Positions() {}

  /** The current thread's position, or null if it has never had one. */
  public static @Nullable Position peek() {
    Thread thread = Thread.currentThread();
    if (Threads.isVirtual(thread)) {
      return anyVirtual ? OF_VIRTUAL_THREADS.get() : null;
    }
    return OF_PLATFORM_THREADS.get(thread);
  }

  /** The current thread's position. */
  public static Position own() {
    Position position = peek();
    return position != null ? position : admit();
  }

  private static Position admit() {
    Position position = new Position();
    if (Threads.isVirtual(Thread.currentThread())) {
      anyVirtual = true;
      OF_VIRTUAL_THREADS.set(position);
    } else {
      OF_PLATFORM_THREADS.add(position);
      if (ARRIVALS_UNTIL_SWEEP.decrementAndGet() <= 0) {
        OF_PLATFORM_THREADS.removeEnded();
        ARRIVALS_UNTIL_SWEEP.set(
            Math.max(LEAST_SWEEP_INTERVAL, OF_PLATFORM_THREADS.values().size()));
      }
    }
    return position;
  }
}
