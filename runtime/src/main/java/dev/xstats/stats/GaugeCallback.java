package dev.xstats.stats;

import dev.xstats.host.Warnings;
import dev.xstats.text.Messages;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;

/** The program's callback for one part of a gauge, and its last answer. */
final class GaugeCallback {
  /**
   * For each thread in a callback, the rows that it is answering for, each known by its {@link
   * #warned}. A callback that reads its own row is thus not asked again without end.
   */
  private static final Map<Thread, Set<AtomicBoolean>> ASKING = new ConcurrentHashMap<>();

  final int part;
  private final LongSupplier code;
  private final String row;
  private final AtomicBoolean warned;

  volatile long answer;

  /** Whether the last question got no answer. */
  volatile boolean stale;

  GaugeCallback(int part, LongSupplier code, String row, AtomicBoolean warned) {
    this.part = part;
    this.code = code;
    this.row = row;
    this.warned = warned;
  }

  /** Asks for a reading of many rows, unless a callback takes it: they would all ask each other. */
  static void askAll(List<GaugeCallback> observers) {
    if (!ASKING.containsKey(Thread.currentThread())) {
      observers.forEach(GaugeCallback::ask);
    }
  }

  /** Runs the callback, so the caller must hold no lock of ours. */
  void ask() {
    Set<AtomicBoolean> rows =
        ASKING.computeIfAbsent(Thread.currentThread(), key -> new HashSet<>());
    if (!rows.add(warned)) {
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
      rows.remove(warned);
      if (rows.isEmpty()) {
        ASKING.remove(Thread.currentThread());
      }
    }
  }
}
