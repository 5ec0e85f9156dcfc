package dev.xstats.task;

import dev.xstats.host.Threads;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A list of tasks that a report must look at, which keeps none of them alive. Threads that add to
 * it also sweep a little of it, so it stays in proportion to the tasks that are live; they never
 * wait for its lock.
 */
final class WeakTaskList<T, E extends WeakTaskList.Entry<T>> {
  static final int STRIPES =
      Integer.highestOneBit(Math.max(8, 2 * Runtime.getRuntime().availableProcessors()));

  private static final int BATCH = 64;

  /** How many entries a sweep may drop for each that has arrived, which bounds its pause. */
  private static final int DROPS_PER_ARRIVAL = 64;

  /** A sweep looks at one live entry for this many arrivals, which bounds its cost. */
  private static final int ARRIVALS_PER_KEEP = 4;

  /** One task on the list. */
  abstract static class Entry<T> extends WeakReference<T> {
    private @Nullable Entry<T> earlier;
    private int place;

    Entry(T task) {
      super(task);
    }

    /** Whether it can leave the list, after which it is not asked again. */
    abstract boolean retire(int stripe);
  }

  private static final class Stripe<T, E> {
    final AtomicReference<@Nullable Entry<T>> arrivals = new AtomicReference<>();
    final ReentrantLock lock = new ReentrantLock();
    ArrayDeque<E> kept = new ArrayDeque<>();
  }

  private final List<Stripe<T, E>> stripes = new ArrayList<>();

  WeakTaskList() {
    for (int i = 0; i < STRIPES; i++) {
      stripes.add(new Stripe<>());
    }
  }

  void add(E added) {
    int index = (int) Threads.idHint(Thread.currentThread()) & (STRIPES - 1);
    Stripe<T, E> stripe = stripes.get(index);
    Entry<T> entry = added;
    Entry<T> last;
    do {
      last = stripe.arrivals.get();
      entry.earlier = last;
      entry.place = last == null ? 1 : last.place + 1;
    } while (!stripe.arrivals.compareAndSet(last, entry));
    if (entry.place % BATCH == 0 && !stripe.lock.isHeldByCurrentThread() && stripe.lock.tryLock()) {
      try {
        int arrived = admit(stripe);
        sweep(index, arrived / ARRIVALS_PER_KEEP, (long) DROPS_PER_ARRIVAL * arrived);
      } finally {
        stripe.lock.unlock();
      }
    }
  }

  @SuppressWarnings("unchecked") // Only an E is ever added.
  private int admit(Stripe<T, E> stripe) {
    int arrived = 0;
    for (Entry<T> entry = stripe.arrivals.getAndSet(null); entry != null; arrived++) {
      stripe.kept.addLast((E) entry);
      Entry<T> earlier = entry.earlier;
      entry.earlier = null;
      entry = earlier;
    }
    return arrived;
  }

  /** Goes on round the stripe until it has kept or dropped so many. */
  private void sweep(int index, long keeps, long drops) {
    ArrayDeque<E> entries = stripes.get(index).kept;
    for (int left = entries.size(); left > 0 && keeps > 0 && drops > 0; left--) {
      E entry = entries.removeFirst();
      if (entry.retire(index)) {
        drops--;
      } else {
        entries.addLast(entry);
        keeps--;
      }
    }
  }

  /** Sweeps the whole list, and then runs {@code reader} while nothing leaves it. */
  void sweepAndHold(Runnable reader) {
    int locked = 0;
    try {
      for (Stripe<T, E> stripe : stripes) {
        stripe.lock.lock();
        locked++;
        admit(stripe);
        sweep(locked - 1, Long.MAX_VALUE, Long.MAX_VALUE);
        // A deque never shrinks by itself.
        stripe.kept = new ArrayDeque<>(stripe.kept);
      }
      reader.run();
    } finally {
      stripes.subList(0, locked).forEach(stripe -> stripe.lock.unlock());
    }
  }

  /** Visits every entry, from within {@link #sweepAndHold}. */
  void forEach(Consumer<E> visitor) {
    for (Stripe<T, E> stripe : stripes) {
      admit(stripe);
      stripe.kept.forEach(visitor);
    }
  }
}
