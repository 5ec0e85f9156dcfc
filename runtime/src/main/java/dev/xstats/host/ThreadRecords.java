package dev.xstats.host;

import java.util.Collections;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The one look-up of a thread's {@link ThreadRecord}, and the one sweep for threads that have
 * ended. Threads that arrive do the sweeping, a little each, so memory follows the threads that are
 * alive, and XStats needs no thread for it.
 *
 * <p>A {@code ThreadLocal} would not do for platform threads: pools wipe it, and its value would
 * keep this class's loader alive. Virtual threads are neither pooled nor long-lived, and use one.
 */
public final class ThreadRecords {
  private static final int CHAINS = 1024;
  private static final int ARRIVALS_BETWEEN_SWEEPS = 8;
  private static final int VISITS_FOR_EACH_ARRIVAL = 4;
  private static final int MOST_VISITS_AT_ONCE = 1024;

  /** A cache by thread id. A plain read is safe, as a thread takes only a record that it made. */
  private static final @Nullable ThreadRecord[] SLOTS = new ThreadRecord[4096];

  /** Every platform thread's record, by the thread's identity. Changed under its own lock. */
  private static final AtomicReferenceArray<@Nullable ThreadRecord> BY_HASH =
      new AtomicReferenceArray<>(CHAINS);

  private static final ThreadLocal<@Nullable ThreadRecord> OF_VIRTUAL = new ThreadLocal<>();
  private static final Queue<ThreadRecord> LISTED = new ConcurrentLinkedQueue<>();
  private static final AtomicLong ARRIVALS = new AtomicLong();

  /** Held by the arriving thread that is sweeping, for the two fields below. */
  private static final AtomicBoolean SWEEPING = new AtomicBoolean();

  private static Iterator<ThreadRecord> cursor = LISTED.iterator();
  private static long visits;

  private static final FailureWarning FAILED_SWEEP =
      new FailureWarning("releasing a thread that has ended", "a later sweep tries again");

  /** Until then there is no need to read the local, which allocates on each new thread. */
  private static volatile boolean anyVirtual;

  private ThreadRecords() {}

  /** The current thread's record, which its first call allocates. */
  public static ThreadRecord current() {
    Thread thread = Thread.currentThread();
    ThreadRecord record = SLOTS[slotOf(Threads.idHint(thread))];
    return record != null && record.isOf(thread) ? record : findOrAdd(thread);
  }

  /** The current thread's record, or null if it has none yet. */
  public static @Nullable ThreadRecord currentIfAny() {
    Thread thread = Thread.currentThread();
    ThreadRecord record = SLOTS[slotOf(Threads.idHint(thread))];
    return record != null && record.isOf(thread) ? record : find(thread);
  }

  private static int slotOf(long threadId) {
    return (int) threadId & (SLOTS.length - 1);
  }

  private static @Nullable ThreadRecord find(Thread thread) {
    if (Threads.isVirtual(thread)) {
      return anyVirtual ? OF_VIRTUAL.get() : null;
    }
    ThreadRecord record = BY_HASH.get(System.identityHashCode(thread) & (CHAINS - 1));
    while (record != null && !record.refersTo(thread)) {
      record = record.nextInChain;
    }
    if (record != null && SLOTS[slotOf(record.id)] == null) {
      SLOTS[slotOf(record.id)] = record;
    }
    return record;
  }

  private static ThreadRecord findOrAdd(Thread thread) {
    ThreadRecord record = find(thread);
    if (record != null) {
      return record;
    }
    record = new ThreadRecord(thread);
    if (record.isVirtual) {
      anyVirtual = true;
      OF_VIRTUAL.set(record);
      return record;
    }
    // Listed first: if either step fails, a record that can be found is one that will be swept.
    list(record);
    synchronized (BY_HASH) {
      record.nextInChain = BY_HASH.get(record.threadHash & (CHAINS - 1));
      BY_HASH.set(record.threadHash & (CHAINS - 1), record);
    }
    ThreadRecord occupant = SLOTS[slotOf(record.id)];
    if (occupant == null || occupant.hasEnded()) {
      SLOTS[slotOf(record.id)] = record;
    }
    return record;
  }

  /** Makes the current thread's record known to the sweep, and does that thread's share of it. */
  public static void list(ThreadRecord record) {
    if (!record.isListed) {
      LISTED.add(record);
      record.isListed = true;
      long arrivals = ARRIVALS.incrementAndGet();
      if (arrivals % ARRIVALS_BETWEEN_SWEEPS == 0) {
        sweepUpTo(VISITS_FOR_EACH_ARRIVAL * arrivals);
      }
    }
  }

  /** A thread with no room, or that finds another at this work, leaves its share to the next. */
  private static void sweepUpTo(long visitsDue) {
    if (!Headroom.isEnough() || !SWEEPING.compareAndSet(false, true)) {
      return;
    }
    try {
      for (int i = 0; i < MOST_VISITS_AT_ONCE && visits < visitsDue; i++, visits++) {
        if (cursor.hasNext()) {
          visitNext(cursor);
        } else {
          cursor = LISTED.iterator();
        }
      }
    } catch (Throwable failure) {
      FAILED_SWEEP.defer(failure);
    } finally {
      SWEEPING.set(false);
    }
    Warnings.giveDeferred();
  }

  /** The records of the platform threads, and of the virtual ones that have been listed. */
  public static Iterable<ThreadRecord> listed() {
    return Collections.unmodifiableCollection(LISTED);
  }

  /** Releases every thread that has ended. The caller must hold no lock of a part's owner. */
  public static void sweep() {
    for (Iterator<ThreadRecord> records = LISTED.iterator(); records.hasNext(); ) {
      visitNext(records);
    }
  }

  private static void visitNext(Iterator<ThreadRecord> records) {
    ThreadRecord record = records.next();
    if (record.hasEnded() && record.release()) {
      if (!record.isVirtual) {
        forget(record);
      }
      records.remove();
    }
  }

  private static void forget(ThreadRecord record) {
    if (SLOTS[slotOf(record.id)] == record) {
      SLOTS[slotOf(record.id)] = null;
    }
    int chain = record.threadHash & (CHAINS - 1);
    synchronized (BY_HASH) {
      ThreadRecord before = BY_HASH.get(chain);
      if (before == record) {
        BY_HASH.set(chain, record.nextInChain);
      }
      for (; before != null; before = before.nextInChain) {
        if (before.nextInChain == record) {
          before.nextInChain = record.nextInChain;
        }
      }
    }
  }
}
