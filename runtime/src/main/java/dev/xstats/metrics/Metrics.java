package dev.xstats.metrics;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.stats.LiveInstance;
import dev.xstats.stats.LiveTable;
import dev.xstats.stats.TableListener;
import dev.xstats.stats.TableRegistry;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongSupplier;

/**
 * Every row as time series, for bridges and {@code .prom} files alike. A reading does all the work,
 * but for telling watchers of new series before their next scrape.
 */
public final class Metrics implements TableListener {
  /** The least length of a window. The recent maximum covers this window and the last. */
  private static final Duration WINDOW = Duration.ofMinutes(1);

  private final TableRegistry tables;
  private final List<Long> timerEdges;
  private final LongSupplier clock;
  private final SeriesRegistry registry = new SeriesRegistry(this::note);

  /** The series of each loaded table, by the table's id. */
  @GuardedBy("this")
  private final Map<Long, TableSeries> known = new HashMap<>();

  /** Weak, so that a registry which the program drops can be collected. */
  private final List<WeakReference<Watcher>> watchers = new CopyOnWriteArrayList<>();

  @GuardedBy("this")
  private long windowStart;

  /**
   * Makes the series of these tables; {@code clock} gives nanoseconds.
   *
   * @param timerEdges for the timers with percentiles that declare none
   */
  public Metrics(TableRegistry tables, List<Long> timerEdges, LongSupplier clock) {
    this.timerEdges = timerEdges;
    this.tables = tables;
    this.clock = clock;
    windowStart = clock.getAsLong();
  }

  /**
   * Reads each cell once, and tells the watchers of changes. Gauges' callbacks are not run.
   *
   * @param withBuckets false for a reader that takes distributions whole
   */
  public List<Sample> scrape(boolean withBuckets) {
    List<Sample> samples = read(withBuckets);
    tell();
    return samples;
  }

  /** Reads every series, for a caller that holds a lock: watchers hear of changes later. */
  public List<Sample> samples() {
    return read(true);
  }

  /**
   * Starts a new window for the recent maximum, if the last has run its time, and says whether it
   * did. The caller must then pass that on as it reads every table.
   */
  public synchronized boolean startWindowIfDue() {
    long now = clock.getAsLong();
    boolean startsWindow = now - windowStart >= WINDOW.toNanos();
    windowStart = startsWindow ? now : windowStart;
    return startsWindow;
  }

  private synchronized List<Sample> read(boolean withBuckets) {
    boolean startsWindow = startWindowIfDue();

    Map<Long, TableSeries> unloaded = new HashMap<>(known);
    for (LiveTable table : tables.loaded()) {
      unloaded.remove(table.id());
      seriesOf(table).read(table.readShares(startsWindow), withBuckets);
    }
    unloaded.values().forEach(TableSeries::unlist);
    known.keySet().removeAll(unloaded.keySet());
    List<Sample> samples = new ArrayList<>();
    for (Series series : registry.all()) {
      Figure figure = series.family().figure();
      if (withBuckets || (figure != Figure.BUCKETS && figure != Figure.HISTOGRAM)) {
        samples.add(series.sample());
      }
    }
    return samples;
  }

  @GuardedBy("this")
  private TableSeries seriesOf(LiveTable table) {
    return known.computeIfAbsent(
        table.id(), id -> new TableSeries(table.spec(), timerEdges, registry));
  }

  /** Tells a watcher of the series that exist, and from then on of each change. */
  public void watch(Watcher watcher) {
    synchronized (this) {
      watcher.note(List.of(), registry.all());
      watchers.add(new WeakReference<>(watcher));
      tables.listen(this);
      read(true);
    }
    watcher.tellOnThisThread();
    tell();
  }

  /** Stops notifying a watcher, and tells it that every series is gone. */
  public void unwatch(Watcher watcher) {
    synchronized (this) {
      watchers.removeIf(reference -> reference.refersTo(watcher));
      watcher.note(registry.all(), List.of());
    }
    watcher.tellOnThisThread();
  }

  /** Whether there is any watcher. */
  public boolean isWatched() {
    return !watching().isEmpty();
  }

  @Override
  public void cameOn(LiveTable table) {
    if (isWatched()) {
      synchronized (this) {
        seriesOf(table).read(table.readShares(false), true);
      }
      tell();
    }
  }

  @Override
  public void opened(LiveTable table, LiveInstance instance) {
    if (isWatched()) {
      synchronized (this) {
        seriesOf(table)
            .opened(instance.id(), instance.name(), instance.tags(), table::openInstances);
      }
      tell();
    }
  }

  private void note(List<Series> gone, List<Series> added) {
    watching().forEach(watcher -> watcher.note(gone, added));
  }

  private void tell() {
    watching().forEach(Watcher::tell);
  }

  private List<Watcher> watching() {
    watchers.removeIf(reference -> reference.refersTo(null));
    return watchers.stream().map(WeakReference::get).filter(Objects::nonNull).toList();
  }
}
