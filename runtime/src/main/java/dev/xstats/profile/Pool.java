package dev.xstats.profile;

import dev.xstats.host.Daemons;
import dev.xstats.host.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Threads that are reported as one. Each has its own stack; those that have ended are added to a
 * sum and let go, a few by each thread that arrives, so memory follows the threads that are alive.
 * An arriving thread that finds another at that work, or a dump, leaves its share to the next.
 */
final class Pool {
  private static final int LOOKS_FOR_EACH_ARRIVAL = 4;
  private static final int MOST_LOOKS_AT_ONCE = 1024;

  private static final VarHandle NEWEST =
      Handles.field(MethodHandles.lookup(), Pool.class, "newest", CallStack.class);
  private static final VarHandle BUSY =
      Handles.field(MethodHandles.lookup(), Pool.class, "busy", boolean.class);

  private final String name;
  private volatile @Nullable CallStack newest;
  private final AtomicLong arrivals = new AtomicLong();

  /** Guards the rest, and the links between stacks. Releasing it needs no stack. */
  private volatile boolean busy;

  private long looks;
  private @Nullable CallStack cursor;
  private @Nullable ThreadProfile ended;

  Pool(String name) {
    this.name = name;
  }

  /** Adds the stack of the current thread. */
  void add(CallStack stack) {
    do {
      stack.older = newest;
    } while (!NEWEST.compareAndSet(this, stack.older, stack));
    stack.enrolled = true;
    long due = LOOKS_FOR_EACH_ARRIVAL * arrivals.incrementAndGet();
    if (!busy && BUSY.compareAndSet(this, false, true)) {
      try {
        for (int i = 0; i < MOST_LOOKS_AT_ONCE && looks < due; i++, looks++) {
          cursor = lookPast(cursor != null ? cursor : stack);
        }
      } finally {
        busy = false;
      }
    }
  }

  /** Lets go of the stack after {@code kept} if its thread has ended; returns the next to keep. */
  private @Nullable CallStack lookPast(CallStack kept) {
    CallStack stack = kept.older;
    if (stack == null) {
      return newest;
    }
    if (!stack.hasOwnerEnded()) {
      return stack;
    }
    ThreadProfile last = StackReading.of(stack);
    if (ended == null) {
      ended = new ThreadProfile(name, last.metrics());
    }
    boolean allKept = ended.add(last);
    kept.older = stack.older;
    stack.older = null;
    if (!allKept) {
      stack.mishaps.poolIsFull(name);
    }
    return kept;
  }

  /** The sum of all the threads, if there has been one. */
  Optional<ThreadProfile> read() {
    while (!BUSY.compareAndSet(this, false, true)) {
      synchronized (this) {
        Daemons.waitOn(this, 1);
      }
    }
    try {
      CallStack first = newest;
      if (first == null) {
        return Optional.empty();
      }
      cursor = null;
      ThreadProfile part = StackReading.of(first);
      ThreadProfile sum = new ThreadProfile(name, part.metrics());
      boolean allKept = sum.add(part);
      for (CallStack kept = first; kept.older != null; ) {
        CallStack next = lookPast(kept);
        if (next != null && next != kept) {
          allKept &= sum.add(StackReading.of(next));
          kept = next;
        }
      }
      allKept &= ended == null || sum.add(ended);
      if (!allKept) {
        first.mishaps.poolIsFull(name);
      }
      return Optional.of(sum);
    } finally {
      busy = false;
    }
  }
}
