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
 * Caches one fresh reading of the tables for each scrape. A registry does not say when a scrape
 * begins; it only asks one meter after another. So each thread's questions are answered from one
 * reading until it pauses, or comes round to a meter again. Threads are kept apart because two
 * scrapes at once would otherwise repeat each other's meters at every step.
 *
 * <p>The same meter twice running may be a program that polls it, and wants news, or a registry
 * that asks each meter several times. Such questions get a new reading while that costs little.
 */
final class ScrapeCache {
  static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /**
   * Between two pauses, readings for a repeated meter may take this long and a tenth of the time.
   */
  static final long REPEAT_ALLOWANCE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /** The cached reading and the questions of one thread since its last pause. */
  private static final class ThreadState {
    final long start;
    final Set<String> answered = new HashSet<>();
    Map<String, Double> values = Map.of();
    String lastId = "";
    long metersSeen = -1;
    long spentOnRepeats;
    volatile long lastAsked;

    ThreadState(long start) {
      this.start = start;
      lastAsked = start;
    }
  }

  private final Supplier<Map<String, Double>> reader;
  private final LongSupplier clock;
  private final Map<Long, ThreadState> threads = new ConcurrentHashMap<>();
  private final AtomicLong metersAdded = new AtomicLong();

  /** Makes a cache; {@code reader} gives every value by id, and {@code clock} nanoseconds. */
  ScrapeCache(Supplier<Map<String, Double>> reader, LongSupplier clock) {
    this.reader = reader;
    this.clock = clock;
  }

  /**
   * Notes that a meter was added. A scrape may begin with it, which is then no repeat and yet needs
   * a new reading.
   */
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
    ThreadState state = threads.get(thread);
    if (state == null || hasPaused(state, now)) {
      threads.values().removeIf(other -> hasPaused(other, now));
      state = new ThreadState(now);
    }
    boolean repeat = id.equals(state.lastId);
    long answeredAt = now;
    if (repeat ? canAffordRepeat(state, now) : beginsAScrape(state, id)) {
      state.values = reader.get();
      state.answered.clear();
      answeredAt = clock.getAsLong();
      state.spentOnRepeats += repeat ? answeredAt - now : 0;
      state.lastAsked = answeredAt;
      // Also after a long reading, which another thread may have taken for a pause.
      threads.put(thread, state);
    }
    state.answered.add(id);
    state.lastId = id;
    state.lastAsked = answeredAt;
    state.metersSeen = metersAdded.get();
    return state.values;
  }

  private static boolean hasPaused(ThreadState state, long now) {
    return now - state.lastAsked > PAUSE_NANOS;
  }

  private static boolean canAffordRepeat(ThreadState state, long now) {
    return state.spentOnRepeats <= REPEAT_ALLOWANCE_NANOS + (now - state.start) / 10;
  }

  private boolean beginsAScrape(ThreadState state, String id) {
    return state.answered.contains(id)
        || (state.metersSeen != metersAdded.get() && !state.values.containsKey(id));
  }
}
