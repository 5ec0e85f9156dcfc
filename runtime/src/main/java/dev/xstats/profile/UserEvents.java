package dev.xstats.profile;

import java.lang.invoke.VarHandle;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thread's user events. That thread adds to them, and never waits for one that reads. */
final class UserEvents {
  /** How many names a profile keeps. */
  static final int MOST = 10_000;

  /**
   * Two sets of figures, of which a sample fills the spare one and then changes the version. So a
   * writer that stops halfway leaves the current set whole.
   */
  private static final class Event {
    final String name;
    final @Nullable Event older;
    final Samples even = new Samples();
    final Samples odd = new Samples();
    long version;

    Event(String name, @Nullable Event older) {
      this.name = name;
      this.older = older;
    }

    Samples at(long someVersion) {
      return (someVersion & 1) == 0 ? even : odd;
    }

    void add(double value) {
      VarHandle.storeStoreFence();
      at(version + 1).follow(at(version), value);
      VarHandle.storeStoreFence();
      version++;
    }

    /** A copy fails only if a sample was finished during its few loads. */
    Samples copy() {
      Samples copy = new Samples();
      long before;
      do {
        before = version;
        VarHandle.loadLoadFence();
        copy.copy(at(before));
        VarHandle.loadLoadFence();
      } while (before != version);
      return copy;
    }
  }

  private final Map<String, Event> byName = new HashMap<>();
  private volatile @Nullable Event newest;

  /** Adds a sample, unless the name is new. */
  boolean addToKnown(String name, double value) {
    Event event = byName.get(name);
    if (event != null) {
      event.add(value);
    }
    return event != null;
  }

  /** Adds a name with its first sample, unless there are too many. */
  boolean addNew(String name, double value) {
    if (byName.size() >= MOST) {
      return false;
    }
    Event event = new Event(name, newest);
    newest = event;
    byName.put(name, event);
    event.add(value);
    return true;
  }

  void copyTo(Map<String, Samples> copies) {
    for (Event event = newest; event != null; event = event.older) {
      // An older event of the same name ran out of stack before its first sample.
      copies.putIfAbsent(event.name, event.copy());
    }
  }
}
