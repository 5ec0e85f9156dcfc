package dev.xstats.stats;

import dev.xstats.host.Warnings;
import dev.xstats.text.Messages;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;

/** The program's callback for one part of a gauge, and its last answer. */
final class Observer {
  /** Those in a callback now, so that one that itself reads is not asked again without end. */
  private static final Set<Thread> ASKING = ConcurrentHashMap.newKeySet();

  final int part;
  private final LongSupplier code;
  private final String row;
  private final AtomicBoolean warned;

  volatile long answer;

  /** Whether the last question got no answer. */
  volatile boolean stale;

  Observer(int part, LongSupplier code, String row, AtomicBoolean warned) {
    this.part = part;
    this.code = code;
    this.row = row;
    this.warned = warned;
  }

  /** Runs the callback, so the caller must hold no lock of ours. */
  void ask() {
    if (!ASKING.add(Thread.currentThread())) {
      return;
    }
    try {
      answer = code.getAsLong();
      stale = false;
    } catch (Throwable thrown) {
      stale = true;
      if (warned.compareAndSet(false, true)) {
        Warnings.warn(
            "the callback of gauge "
                + row
                + " threw "
                + Messages.describe(thrown)
                + "; its last answer stands in");
      }
    } finally {
      ASKING.remove(Thread.currentThread());
    }
  }
}
