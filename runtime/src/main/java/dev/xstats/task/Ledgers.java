package dev.xstats.task;

import dev.xstats.host.ThreadMap;
import dev.xstats.host.Threads;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Finds the ledger of a thread. Virtual threads take whichever shared one is free. */
final class Ledgers {
  private static final int CHAINS = 256;

  /** Far more than there are carriers, so that one is always free. */
  private static final int SHARED =
      Integer.highestOneBit(Math.max(16, 4 * Runtime.getRuntime().availableProcessors()));

  private static final int NEW_THREADS_BETWEEN_SWEEPS = 128;

  private final ThreadMap<Ledger> owned = new ThreadMap<>(CHAINS);

  /** A short cut to the newest thread of each chain. A race here costs only the longer way. */
  private final @Nullable Ledger[] recent = new Ledger[CHAINS];

  private final AtomicReferenceArray<@Nullable Ledger> shared = new AtomicReferenceArray<>(SHARED);

  /** Set only while a slice is open, so nothing of ours stays in a thread. */
  @SuppressWarnings("ThreadLocalUsage") // Each profiler has levels of its own.
  private final ThreadLocal<@Nullable Nest> virtualNests = new ThreadLocal<>();

  private final AtomicLong tickets = new AtomicLong();
  private final AtomicInteger threadsSeen = new AtomicInteger();
  private final Runnable sweep;

  /** Calls {@code sweep} now and then as threads come, to let go of those that have ended. */
  Ledgers(Runnable sweep) {
    this.sweep = sweep;
  }

  /** Begins an update of the calling thread's ledger. The caller must end it. */
  Ledger enter() {
    Thread thread = Thread.currentThread();
    Ledger likely = recent[(int) Threads.idHint(thread) & (CHAINS - 1)];
    if (likely != null && likely.owner != null && likely.owner.refersTo(thread)) {
      likely.begin();
      return likely;
    }
    return Threads.isVirtual(thread) ? enterShared((int) Threads.idHint(thread)) : find(thread);
  }

  private Ledger find(Thread thread) {
    Ledger ledger = owned.get(thread);
    if (ledger == null) {
      ledger = add(thread);
      recent[(int) Threads.idHint(thread) & (CHAINS - 1)] = ledger;
    }
    ledger.begin();
    return ledger;
  }

  /** The same, for a thread that has entered {@code earlier} before. */
  Ledger reenter(Ledger earlier) {
    if (earlier.owner == null) {
      return enter();
    }
    earlier.begin();
    return earlier;
  }

  private Ledger add(Thread thread) {
    if (threadsSeen.incrementAndGet() % NEW_THREADS_BETWEEN_SWEEPS == 0) {
      sweep.run();
    }
    Ledger ledger = new Ledger(new Ledger.Owner(thread), tickets);
    owned.add(ledger);
    return ledger;
  }

  private Ledger enterShared(int first) {
    int place = first & (SHARED - 1);
    while (true) {
      Ledger ledger = shared.get(place);
      if (ledger == null) {
        shared.compareAndSet(place, null, new Ledger(null, tickets));
      } else if (ledger.tryBegin()) {
        return ledger;
      } else {
        place = (place + 1) & (SHARED - 1);
      }
    }
  }

  /** The open slices of the calling thread, which has entered {@code ledger}. */
  Nest nest(Ledger ledger) {
    Ledger.Owner owner = ledger.owner;
    if (owner != null) {
      return owner.nest;
    }
    Nest nest = virtualNests.get();
    if (nest == null) {
      nest = new Nest();
      virtualNests.set(nest);
    }
    return nest;
  }

  /** Follows every use of {@link #nest} that may leave no slice open. */
  void release(Ledger ledger, Nest nest) {
    if (ledger.owner == null && nest.depth() == 0) {
      virtualNests.remove();
    }
  }

  List<Ledger> all() {
    List<Ledger> all = new ArrayList<>(owned.values());
    for (int i = 0; i < SHARED; i++) {
      Ledger ledger = shared.get(i);
      if (ledger != null) {
        all.add(ledger);
      }
    }
    return all;
  }

  /** Removes and returns the ledgers of threads that have ended. Callers take turns. */
  Set<Ledger> takeEnded() {
    Set<Ledger> ended = new HashSet<>();
    for (Ledger ledger : owned.values()) {
      if (ledger.owner != null && Threads.hasEnded(ledger.owner)) {
        ended.add(ledger);
      }
    }
    if (!ended.isEmpty()) {
      owned.removeIf(ended::contains);
    }
    return ended;
  }
}
