package dev.xstats.task;

import dev.xstats.host.Headroom;
import dev.xstats.host.ThreadRecord;
import dev.xstats.host.ThreadRecords;
import dev.xstats.host.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * One profiler's counters. A platform thread has a set of its own, and virtual threads take
 * whichever shared set is free.
 *
 * <p>{@link ThreadRecord#tasks} holds, for a platform thread, a small cache of its counters in the
 * profilers that it used last; and for a virtual thread, a list of its stacks of open slices.
 * Neither refers to a profiler, so a long-lived thread keeps none alive.
 */
final class WorkerRegistry {
  private static final int CACHE_SIZE = 8;

  /** Far more than there are carriers, so that one is always free. */
  private static final int SHARED =
      Integer.highestOneBit(Math.max(16, 4 * Runtime.getRuntime().availableProcessors()));

  private static final AtomicLong IDS = new AtomicLong();

  /** A platform thread's counters, until the sweep finds that the thread has ended. */
  final class Worker implements ThreadRecord.Part {
    final WorkerCounters counters;
    private final ThreadRecord thread;

    private Worker(ThreadRecord thread, WorkerCounters counters) {
      this.thread = thread;
      this.counters = counters;
    }

    @Override
    public boolean threadEnded() {
      return recorder.retireUnlessBusy(this);
    }

    boolean isRegistered() {
      return owned.get(thread) == this;
    }

    void unregister() {
      owned.remove(thread);
    }
  }

  private final long id = IDS.incrementAndGet();
  private final Recorder recorder;
  private final Map<ThreadRecord, Worker> owned = new ConcurrentHashMap<>();
  private final AtomicReferenceArray<@Nullable WorkerCounters> shared =
      new AtomicReferenceArray<>(SHARED);
  private final AtomicLong firstSlices = new AtomicLong();

  WorkerRegistry(Recorder recorder) {
    this.recorder = recorder;
  }

  /** Begins an update of the calling thread's counters. Unless this throws, the caller ends it. */
  WorkerCounters enter() {
    Thread thread = Thread.currentThread();
    if (Threads.isVirtual(thread)) {
      return enterShared((int) Threads.idHint(thread));
    }
    ThreadRecord record = ThreadRecords.current();
    WorkerCounters counters =
        record.tasks instanceof WorkerCounters[] cache ? cache[(int) id & (CACHE_SIZE - 1)] : null;
    if (counters == null || counters.registryId != id) {
      counters = findOrAdd(record);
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

  private WorkerCounters findOrAdd(ThreadRecord record) {
    Worker worker = owned.get(record);
    if (worker == null) {
      // The map may initialise classes as it grows.
      Headroom.require();
      WorkerCounters.Owner owner =
          new WorkerCounters.Owner(Thread.currentThread().getName(), record.id, new SliceStack(id));
      worker = new Worker(record, new WorkerCounters(id, owner, firstSlices));
      // Attached first: if either step fails, counters that are read are ones that will be swept.
      record.attach(worker);
      owned.put(record, worker);
    }
    WorkerCounters[] cache =
        record.tasks instanceof WorkerCounters[] known ? known : new WorkerCounters[CACHE_SIZE];
    cache[(int) id & (CACHE_SIZE - 1)] = worker.counters;
    record.tasks = cache;
    return worker.counters;
  }

  private WorkerCounters enterShared(int first) {
    int place = first & (SHARED - 1);
    while (true) {
      WorkerCounters counters = shared.get(place);
      if (counters == null) {
        Headroom.require();
        shared.compareAndSet(place, null, new WorkerCounters(id, null, firstSlices));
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
    return owner != null ? owner.slices : slicesOfVirtualThread();
  }

  private SliceStack slicesOfVirtualThread() {
    ThreadRecord record = ThreadRecords.current();
    SliceStack first = (SliceStack) record.tasks;
    SliceStack unused = null;
    for (SliceStack each = first; each != null; each = each.next) {
      if (each.registryId == id) {
        return each;
      }
      unused = each.depth() == 0 ? each : unused;
    }
    if (unused != null) {
      unused.registryId = id;
      return unused;
    }
    SliceStack added = new SliceStack(id);
    added.next = first;
    record.tasks = added;
    return added;
  }

  List<WorkerCounters> all() {
    List<WorkerCounters> all = new ArrayList<>();
    for (Worker worker : owned.values()) {
      all.add(worker.counters);
    }
    for (int i = 0; i < SHARED; i++) {
      WorkerCounters counters = shared.get(i);
      if (counters != null) {
        all.add(counters);
      }
    }
    return all;
  }
}
