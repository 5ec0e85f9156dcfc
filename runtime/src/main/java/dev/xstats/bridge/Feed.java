package dev.xstats.bridge;

import dev.xstats.config.Letters;
import dev.xstats.config.Mask;
import dev.xstats.lifecycle.Engine;
import dev.xstats.lifecycle.Launcher;
import dev.xstats.metrics.Family;
import dev.xstats.metrics.Figure;
import dev.xstats.metrics.Metrics;
import dev.xstats.metrics.Sample;
import dev.xstats.metrics.Series;
import dev.xstats.metrics.Watcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * All that XStats' own bridges use of the runtime; it is no API for programs.
 *
 * <p>A build may pair a bridge with a runtime of another release. So only the JDK's types and this
 * package's cross here, the runtime decides every name, and a member of this class never goes or
 * changes its meaning. A bridge that lacks a member gets a {@link LinkageError}, and must catch it.
 */
public final class Feed {
  /** Hears of series, one call at a time and on any thread. New methods must be default ones. */
  public interface Listener {
    /**
     * A series has come.
     *
     * @param id its key in each {@link #read}
     * @param name lower-case words with dots between, which end with those of the unit
     * @param isCounter whether its values never fall; if not, it is a gauge
     * @param isMaximum whether series together have the greatest of their values, and not the sum
     * @param unit empty if there is none
     */
    void added(
        String id,
        String name,
        boolean isCounter,
        boolean isMaximum,
        String unit,
        String help,
        Map<String, String> labels);

    /**
     * A series has come, as above.
     *
     * @param lastValue gives its value at the last reading of any feed, also once it has gone. A
     *     series that goes on counting where it was comes again with the same object.
     */
    default void added(
        String id,
        String name,
        boolean isCounter,
        boolean isMaximum,
        String unit,
        String help,
        Map<String, String> labels,
        DoubleSupplier lastValue) {
      added(id, name, isCounter, isMaximum, unit, help, labels);
    }

    /** A series has gone. It may come again, with more labels. */
    void removed(String id);
  }

  /** The mask that a feed set, which is told from an equal one of the program's by identity. */
  private static final AtomicReference<@Nullable Mask> SWITCHED_ON = new AtomicReference<>();

  /** The feeds with no listener that have started. */
  private static final Set<Feed> COLLECTING =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private final Engine engine = Launcher.engine();
  private final Metrics metrics = engine.reporter().metrics();
  private final @Nullable Watcher watcher;

  /** Makes a feed that has not started. The runtime will not keep it from being collected. */
  public Feed(Listener listener) {
    watcher =
        new Watcher(
            series -> add(series, listener),
            series -> {
              if (isNumber(series)) {
                listener.removed(series.id());
              }
            });
  }

  /** Makes a feed that has not started, for a bridge that only {@link #collect}s. */
  public Feed() {
    watcher = null;
  }

  private static boolean isNumber(Series series) {
    return series.family().figure() != Figure.DISTRIBUTION;
  }

  private static void add(Series series, Listener listener) {
    Family family = series.family();
    if (isNumber(series)) {
      listener.added(
          series.id(),
          family.name(),
          family.figure().isCounter(),
          family.figure().isMaximum(),
          family.unit(),
          family.help(),
          series.labels(),
          series);
    }
  }

  /** Switches statistics on, unless some mask has been chosen, and starts telling the listener. */
  public void start() {
    if (engine.tables().mask().lettersOfAnyScope() == Letters.NONE
        && !engine.reporter().wasGivenAMask()) {
      Mask all = Mask.parse("all");
      SWITCHED_ON.set(all);
      engine.setStatsMask(all);
    }
    if (watcher != null) {
      metrics.watch(watcher);
    } else {
      COLLECTING.add(this);
    }
  }

  /** Asks the gauges and reads every table. A series with no value here is at 0. */
  public Map<String, Double> read() {
    engine.tables().askGauges();
    Map<String, Double> values = new HashMap<>();
    metrics.scrape(true).forEach(sample -> values.put(sample.series().id(), sample.value()));
    return values;
  }

  /** Asks the gauges and reads every table, with each distribution whole and no single buckets. */
  public List<Metric> collect() {
    engine.tables().askGauges();
    List<Metric> all = new ArrayList<>();
    Metric metric = null;
    for (Sample sample : metrics.scrape(false)) {
      Family family = sample.series().family();
      if (metric == null || !metric.name().equals(family.name())) {
        metric =
            new Metric(
                family.name(),
                family.unit(),
                family.help(),
                family.figure().isCounter(),
                !isNumber(sample.series()),
                new ArrayList<>(1));
        all.add(metric);
      }
      metric.points().add(new Point(sample));
    }
    return all;
  }

  /**
   * Removes every series. It may start again. The last feed switches off what a feed switched on.
   */
  public void stop() {
    if (watcher != null) {
      metrics.unwatch(watcher);
    }
    COLLECTING.remove(this);
    if (!metrics.isWatched()
        && COLLECTING.isEmpty()
        && SWITCHED_ON.compareAndSet(engine.tables().mask(), null)) {
      engine.setStatsMask(Mask.NONE);
    }
  }
}
