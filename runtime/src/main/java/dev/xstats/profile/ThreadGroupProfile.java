package dev.xstats.profile;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.host.Daemons;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Threads that are reported as one. Each has its own stack; that of a thread which has ended is
 * added to a sum and let go.
 */
final class ThreadGroupProfile {
  private final String name;
  private final Set<CallStack> stacks = ConcurrentHashMap.newKeySet();
  private final ReentrantLock lock = new ReentrantLock();

  @GuardedBy("lock")
  private @Nullable ThreadProfile ended;

  ThreadGroupProfile(String name) {
    this.name = name;
  }

  /** Adds the stack of the current thread. */
  void add(CallStack stack) {
    stack.group = this;
    stacks.add(stack);
  }

  /** Takes over the figures of a thread that has ended; false if another thread is at work here. */
  boolean tryRetire(CallStack stack) {
    if (!lock.tryLock()) {
      return false;
    }
    try {
      if (stacks.contains(stack)) {
        ThreadProfile last = StackReading.of(stack);
        if (ended == null) {
          ended = new ThreadProfile(name, last.metrics());
        }
        boolean allKept = ended.add(last);
        stacks.remove(stack);
        if (!allKept) {
          stack.warnings.groupIsFull(name);
        }
      }
      return true;
    } finally {
      lock.unlock();
    }
  }

  /** The sum of all the threads, if there has been one. */
  Optional<ThreadProfile> read(DeferredWarnings warnings) {
    // Waiting by parking could use up an unpark that the program is relying on.
    while (!lock.tryLock()) {
      synchronized (this) {
        Daemons.waitOn(this, 1);
      }
    }
    try {
      ThreadProfile sum = ended == null ? null : new ThreadProfile(name, ended.metrics());
      boolean allKept = sum == null || ended == null || sum.add(ended);
      for (CallStack stack : List.copyOf(stacks)) {
        ThreadProfile part = StackReading.of(stack);
        sum = sum != null ? sum : new ThreadProfile(name, part.metrics());
        allKept &= sum.add(part);
      }
      if (!allKept) {
        warnings.groupIsFull(name);
      }
      return Optional.ofNullable(sum);
    } finally {
      lock.unlock();
    }
  }
}
