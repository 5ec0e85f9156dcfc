package dev.xstats.micrometer;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Gives each scrape one reading of the tables, and a fresh one. A registry does not say when a
 * scrape begins; it only asks one meter after another. So each thread's questions are answered from
 * one reading until it pauses, or comes round to a meter again. Threads are kept apart because two
 * scrapes at once would otherwise repeat each other's meters at every step.
 *
 * <p>The same meter twice running may be a program that polls it, and wants news, or a registry
 * that asks each meter several times. Such questions get a new reading while that costs little.
 */
final class Scrapes {
  static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /**
   * Between two pauses, readings for a repeated meter may take this long and a tenth of the time.
   */
  static final long REPEAT_ALLOWANCE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /** The questions of one thread since its last pause. */
  private static final class Run {
    final long start;
    final Set<String> answered = new HashSet<>();
    Map<String, Double> values = Map.of();
    String lastId = "";
    long metersSeen = -1;
    long spentOnRepeats;
    volatile long lastAsked;

    Run(long start) {
      this.start = start;
      lastAsked = start;
    }
  }

  private final Supplier<Map<String, Double>> reader;
  private final LongSupplier clock;
  private final Map<Long, Run> runs = new ConcurrentHashMap<>();
  private final AtomicLong metersAdded = new AtomicLong();

  /** {@code reader} gives every value by id, and {@code clock} nanoseconds. */
  Scrapes(Supplier<Map<String, Double>> reader, LongSupplier clock) {
    this.reader = reader;
    this.clock = clock;
  }

  /** A scrape may begin with a new meter, which is then no repeat and yet needs a new reading. */
  void noteNewMeter() {
    metersAdded.incrementAndGet();
  }

  double valueOf(String id) {
    return readingFor(id).getOrDefault(id, 0.0);
  }

  /** The reading from which to answer the meter that is known by this id. */
  Map<String, Double> readingFor(String id) {
    long now = clock.getAsLong();
    long thread = Thread.currentThread().getId();
    Run run = runs.get(thread);
    if (run == null || hasPaused(run, now)) {
      runs.values().removeIf(other -> hasPaused(other, now));
      run = new Run(now);
    }
    boolean repeat = id.equals(run.lastId);
    long answeredAt = now;
    if (repeat ? canAffordRepeat(run, now) : beginsAScrape(run, id)) {
      run.values = reader.get();
      run.answered.clear();
      answeredAt = clock.getAsLong();
      run.spentOnRepeats += repeat ? answeredAt - now : 0;
      run.lastAsked = answeredAt;
      // Also after a long reading, which another thread may have taken for a pause.
      runs.put(thread, run);
    }
    run.answered.add(id);
    run.lastId = id;
    run.lastAsked = answeredAt;
    run.metersSeen = metersAdded.get();
    return run.values;
  }

  private static boolean hasPaused(Run run, long now) {
    return now - run.lastAsked > PAUSE_NANOS;
  }

  private static boolean canAffordRepeat(Run run, long now) {
    return run.spentOnRepeats <= REPEAT_ALLOWANCE_NANOS + (now - run.start) / 10;
  }

  private boolean beginsAScrape(Run run, String id) {
    return run.answered.contains(id)
        || (run.metersSeen != metersAdded.get() && !run.values.containsKey(id));
  }
}
