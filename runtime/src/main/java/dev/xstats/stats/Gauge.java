package dev.xstats.stats;

import dev.xstats.host.Handles;
import dev.xstats.model.Amount;
import dev.xstats.model.Reading;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A gauge row of a table or of an instance. The high-water mark of a total cannot be had from those
 * of its parts, so every total is a {@link Level} too, and a change goes to each that includes it.
 * A gauge with no labels, in a table with no instances, is one level.
 */
public final class Gauge {
  static {
    Handles.initialize(MethodHandles.lookup(), Amount.class);
  }

  /** The levels as they are read, by part, and then their total. */
  record Levels(List<Reading> parts, Reading total, boolean stale) {}

  private final String name;
  private final Gauge table;
  private final Level total = new Level();
  private final Level[] parts;

  /**
   * For each part, the level that this gauge's own probes change and then those that include it.
   */
  private final Level[][] chains;

  private final List<GaugeCallback> observers = new CopyOnWriteArrayList<>();

  /** Those that have observers, of the table's gauge and its instances'. They share this set. */
  private final Set<Gauge> observed;

  private final AtomicBoolean warned;

  /** Makes the gauge of a table; {@code name} is the row's qualified name. */
  public Gauge(String name, int partCount, boolean hasInstances) {
    this(name, partCount, hasInstances, null);
  }

  private Gauge(String name, int partCount, boolean hasInstances, @Nullable Gauge table) {
    this.name = name;
    this.table = table == null ? this : table;
    observed = table == null ? ConcurrentHashMap.newKeySet() : table.observed;
    warned = table == null ? new AtomicBoolean() : table.warned;
    parts = new Level[partCount];
    chains = new Level[partCount][];
    for (int part = 0; part < partCount; part++) {
      parts[part] = partCount == 1 ? total : new Level();
      List<Level> chain = new ArrayList<>();
      if (hasInstances) {
        chain.add(new Level());
      }
      addLevelsOf(part, chain);
      if (table != null) {
        table.addLevelsOf(part, chain);
      }
      chains[part] = chain.toArray(new Level[0]);
    }
  }

  private void addLevelsOf(int part, List<Level> chain) {
    chain.add(parts[part]);
    if (parts.length > 1) {
      chain.add(total);
    }
  }

  /** Makes the gauges of a new instance from those of its table, by row. */
  public static Map<Integer, Gauge> forInstance(Map<Integer, Gauge> ofTable) {
    if (ofTable.isEmpty()) {
      return Map.of();
    }
    Map<Integer, Gauge> gauges = new HashMap<>();
    ofTable.forEach(
        (row, gauge) -> gauges.put(row, new Gauge(gauge.name, gauge.parts.length, false, gauge)));
    return Map.copyOf(gauges);
  }

  /** Adds to one part, and returns its new level. */
  public long add(int part, long delta) {
    Level[] chain = chains[part];
    long level = chain[0].add(delta, 0);
    for (int i = 1; i < chain.length; i++) {
      chain[i].add(delta, 0);
    }
    return level;
  }

  /** Sets one part. */
  public void set(int part, long value) {
    Level[] chain = chains[part];
    if (chain.length == 1) {
      Level.set(chain, value);
      return;
    }
    // Changes that reached a total out of order would give it a level that never was.
    synchronized (chain[0]) {
      Level.set(chain, value);
    }
  }

  /** Lets a callback answer for one part, and returns what removes it. */
  public synchronized Runnable observe(int part, LongSupplier callback) {
    GaugeCallback observer = new GaugeCallback(part, callback, name, warned);
    observers.add(observer);
    observed.add(this);
    return () -> remove(observer);
  }

  private synchronized void remove(GaugeCallback observer) {
    observers.remove(observer);
    if (observers.isEmpty()) {
      observed.remove(this);
    }
  }

  /** Removes every callback of this gauge. */
  public void removeObservers() {
    observers.forEach(this::remove);
  }

  /** Runs the callbacks whose answers a reading of this gauge needs. */
  public void ask() {
    List<GaugeCallback> due = new ArrayList<>();
    collectObservers(due);
    due.forEach(GaugeCallback::ask);
  }

  private Set<Gauge> observedWithin() {
    return table == this ? observed : Set.of(this);
  }

  /** Adds the observers whose answers a reading of this gauge needs. */
  void collectObservers(List<GaugeCallback> into) {
    for (Gauge gauge : observedWithin()) {
      into.addAll(gauge.observers);
    }
  }

  /** Reads the levels. Where a part has observers, their last answers stand in for its own. */
  Levels read() {
    Amount[] corrections = new Amount[parts.length];
    Arrays.fill(corrections, Amount.ZERO);
    boolean stale = false;
    for (Gauge gauge : observedWithin()) {
      stale |= gauge.correct(corrections);
    }
    List<Reading> readings = new ArrayList<>(parts.length);
    Amount totalCorrection = Amount.ZERO;
    for (int part = 0; part < parts.length; part++) {
      readings.add(reading(parts[part], corrections[part]));
      totalCorrection = totalCorrection.plus(corrections[part]);
    }
    return new Levels(readings, reading(total, totalCorrection), stale);
  }

  /** Adds what turns this gauge's own levels into its observers' answers; true if one is stale. */
  private boolean correct(Amount[] corrections) {
    boolean[] replaced = new boolean[parts.length];
    boolean stale = false;
    for (GaugeCallback observer : observers) {
      int part = observer.part;
      Amount own = replaced[part] ? Amount.ZERO : chains[part][0].get();
      replaced[part] = true;
      corrections[part] = corrections[part].plus(new Amount(0, observer.answer, 0)).minus(own);
      stale |= observer.stale;
    }
    return stale;
  }

  private static Reading reading(Level level, Amount correction) {
    Amount now = level.get().plus(correction);
    return Reading.ofGauge(now, level.raiseMark(now.limitedSum()));
  }
}
