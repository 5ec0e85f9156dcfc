package dev.xstats.task;

import dev.xstats.host.Threads;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
    /** The entry that arrived before this one or, once it is admitted, the next to be swept. */
    private @Nullable Entry<T> next;

    private int place;

    Entry(T task) {
      super(task);
    }

    /** Whether it can leave the list, after which it is not asked again. */
    abstract boolean retire(int stripe);
  }

  /** Its queue is linked through the entries, so that no step of a sweep needs memory. */
  private static final class Stripe<T> {
    final AtomicReference<@Nullable Entry<T>> arrivals = new AtomicReference<>();

    /** Guards the queue. */
    final ReentrantLock lock = new ReentrantLock();

    @Nullable Entry<T> first;
    @Nullable Entry<T> last;
    long size;

    void append(Entry<T> entry) {
      entry.next = null;
      if (last == null) {
        first = entry;
      } else {
        last.next = entry;
      }
      last = entry;
      size++;
    }

    Entry<T> removeFirst() {
      Entry<T> entry = Objects.requireNonNull(first);
      first = entry.next;
      last = first == null ? null : last;
      entry.next = null;
      size--;
      return entry;
    }
  }

  private final List<Stripe<T>> stripes = new ArrayList<>();

  WeakTaskList() {
    for (int i = 0; i < STRIPES; i++) {
      stripes.add(new Stripe<>());
    }
  }

  void add(E added) {
    int index = (int) Threads.idHint(Thread.currentThread()) & (STRIPES - 1);
    Stripe<T> stripe = stripes.get(index);
    Entry<T> entry = added;
    Entry<T> last;
    do {
      last = stripe.arrivals.get();
      entry.next = last;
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

  private int admit(Stripe<T> stripe) {
    int arrived = 0;
    for (Entry<T> entry = stripe.arrivals.getAndSet(null); entry != null; arrived++) {
      Entry<T> earlier = entry.next;
      stripe.append(entry);
      entry = earlier;
    }
    return arrived;
  }

  /** Goes on round the stripe until it has kept or dropped so many. */
  private void sweep(int index, long keeps, long drops) {
    Stripe<T> stripe = stripes.get(index);
    for (long left = stripe.size; left > 0 && keeps > 0 && drops > 0; left--) {
      Entry<T> entry = stripe.removeFirst();
      boolean isRetired = false;
      try {
        isRetired = entry.retire(index);
      } finally {
        if (isRetired) {
          drops--;
        } else {
          stripe.append(entry);
          keeps--;
        }
      }
    }
  }

  /** Sweeps the whole list, and then runs {@code reader} while nothing leaves it. */
  void sweepAndHold(Runnable reader) {
    int locked = 0;
    try {
      for (Stripe<T> stripe : stripes) {
        stripe.lock.lock();
        locked++;
        admit(stripe);
        sweep(locked - 1, Long.MAX_VALUE, Long.MAX_VALUE);
      }
      reader.run();
    } finally {
      for (int index = 0; index < locked; index++) {
        stripes.get(index).lock.unlock();
      }
    }
  }

  /** Visits every entry, from within {@link #sweepAndHold}. */
  @SuppressWarnings("unchecked") // Only an E is ever added.
  void forEach(Consumer<E> visitor) {
    for (Stripe<T> stripe : stripes) {
      admit(stripe);
      for (Entry<T> entry = stripe.first; entry != null; entry = entry.next) {
        visitor.accept((E) entry);
      }
    }
  }
}
