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

/** Finds the counters of a thread. Virtual threads take whichever shared set is free. */
final class WorkerRegistry {
  private static final int CHAINS = 256;

  /** Far more than there are carriers, so that one is always free. */
  private static final int SHARED =
      Integer.highestOneBit(Math.max(16, 4 * Runtime.getRuntime().availableProcessors()));

  private static final int NEW_THREADS_BETWEEN_SWEEPS = 128;

  private final ThreadMap<WorkerCounters> owned = new ThreadMap<>(CHAINS);

  /** A short cut to the newest thread of each chain. A race here costs only the longer way. */
  private final @Nullable WorkerCounters[] recent = new WorkerCounters[CHAINS];

  private final AtomicReferenceArray<@Nullable WorkerCounters> shared =
      new AtomicReferenceArray<>(SHARED);

  /** Set only while a slice is open, so nothing of ours stays in a thread. */
  @SuppressWarnings("ThreadLocalUsage") // Each profiler has levels of its own.
  private final ThreadLocal<@Nullable SliceStack> virtualSlices = new ThreadLocal<>();

  private final AtomicLong firstSlices = new AtomicLong();
  private final AtomicInteger threadsSeen = new AtomicInteger();
  private final Runnable sweep;

  /** Calls {@code sweep} now and then as threads come, to let go of those that have ended. */
  WorkerRegistry(Runnable sweep) {
    this.sweep = sweep;
  }

  /** Begins an update of the calling thread's counters. The caller must end it. */
  WorkerCounters enter() {
    Thread thread = Thread.currentThread();
    WorkerCounters likely = recent[(int) Threads.idHint(thread) & (CHAINS - 1)];
    if (likely != null && likely.owner != null && likely.owner.refersTo(thread)) {
      likely.begin();
      return likely;
    }
    return Threads.isVirtual(thread) ? enterShared((int) Threads.idHint(thread)) : find(thread);
  }

  private WorkerCounters find(Thread thread) {
    WorkerCounters counters = owned.get(thread);
    if (counters == null) {
      counters = add(thread);
      recent[(int) Threads.idHint(thread) & (CHAINS - 1)] = counters;
    }
    counters.begin();
    return counters;
  }

  /** Begins an update of the counters of a thread that has used {@code earlier} before. */
  WorkerCounters reenter(WorkerCounters earlier) {
    if (earlier.owner == null) {
      return enter();
    }
    earlier.begin();
    return earlier;
  }

  private WorkerCounters add(Thread thread) {
    if (threadsSeen.incrementAndGet() % NEW_THREADS_BETWEEN_SWEEPS == 0) {
      sweep.run();
    }
    WorkerCounters counters = new WorkerCounters(new WorkerCounters.Owner(thread), firstSlices);
    owned.add(counters);
    return counters;
  }

  private WorkerCounters enterShared(int first) {
    int place = first & (SHARED - 1);
    while (true) {
      WorkerCounters counters = shared.get(place);
      if (counters == null) {
        shared.compareAndSet(place, null, new WorkerCounters(null, firstSlices));
      } else if (counters.tryBegin()) {
        return counters;
      } else {
        place = (place + 1) & (SHARED - 1);
      }
    }
  }

  /** The open slices of the calling thread, which has entered {@code counters}. */
  SliceStack slices(WorkerCounters counters) {
    WorkerCounters.Owner owner = counters.owner;
    if (owner != null) {
      return owner.slices;
    }
    SliceStack slices = virtualSlices.get();
    if (slices == null) {
      slices = new SliceStack();
      virtualSlices.set(slices);
    }
    return slices;
  }

  /** Follows every use of {@link #slices} that may leave no slice open. */
  void release(WorkerCounters counters, SliceStack slices) {
    if (counters.owner == null && slices.depth() == 0) {
      virtualSlices.remove();
    }
  }

  List<WorkerCounters> all() {
    List<WorkerCounters> all = new ArrayList<>(owned.values());
    for (int i = 0; i < SHARED; i++) {
      WorkerCounters counters = shared.get(i);
      if (counters != null) {
        all.add(counters);
      }
    }
    return all;
  }

  /** Removes and returns the counters of threads that have ended. */
  Set<WorkerCounters> takeEnded() {
    Set<WorkerCounters> ended = new HashSet<>();
    for (WorkerCounters counters : owned.values()) {
      if (counters.owner != null && Threads.hasEnded(counters.owner)) {
        ended.add(counters);
      }
    }
    if (!ended.isEmpty()) {
      owned.removeIf(ended::contains);
    }
    return ended;
  }
}
