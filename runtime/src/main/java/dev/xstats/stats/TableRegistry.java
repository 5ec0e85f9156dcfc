package dev.xstats.stats;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.config.Mask;
import dev.xstats.host.Clock;
import dev.xstats.host.Daemons;
import dev.xstats.host.Gate;
import dev.xstats.host.Warnings;
import dev.xstats.model.Statistics;
import dev.xstats.model.TableReading;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The loaded tables and the mask that switches them. Cells are instances of users' generated
 * classes, so tables are held weakly: a class loader that is dropped can be collected.
 */
public final class TableRegistry {
  private static final class Entry extends WeakReference<LiveTable> {
    final String name;
    boolean hasBeenOn;

    /** How many letters had ever been on when the listener last heard of the table. */
    int lettersAnnounced;

    Entry(LiveTable table) {
      super(table);
      name = table.spec().name();
    }
  }

  @GuardedBy("this")
  private final List<Entry> entries = new ArrayList<>();

  @GuardedBy("this")
  private final Set<String> unloaded = new TreeSet<>();

  private volatile Mask mask;

  @GuardedBy("this")
  private long readings;

  private volatile long resetNanos = Clock.nanos();

  /** What is kept on beside the mask, once for each holder. */
  @GuardedBy("this")
  private final List<Mask> held = new ArrayList<>();

  @GuardedBy("this")
  private Gate.@Nullable Trap trap;

  private volatile @Nullable TableListener listener;

  /** Makes an empty registry. */
  public TableRegistry(Mask mask) {
    this.mask = mask;
  }

  /**
   * Adds a table, unless that was done before, and sets its gates.
   *
   * @param unused whether none of its probes can have run yet
   */
  public void add(LiveTable table, boolean unused) {
    enter(table, unused);
    announce();
  }

  private synchronized void enter(LiveTable table, boolean unused) {
    boolean isNew = !forgetUnloaded().contains(table);
    table.listener = listener;
    if (isNew) {
      entries.add(new Entry(table));
    }
    for (Entry entry : entries) {
      if (entry.refersTo(table)) {
        apply(entry, table);
      }
    }
    if (isNew && unused) {
      table.startCoverage();
    }
  }

  @GuardedBy("this")
  private void apply(Entry entry, LiveTable table) {
    entry.hasBeenOn |= table.apply(mask, held);
    if (trap != null) {
      table.trapOpenGates(trap);
    }
  }

  /** Sets a trap on every gate that is open, or opens later. */
  public synchronized void trapOpenGates(Gate.Trap added) {
    trap = added;
    applyAll();
  }

  /** The statistics mask. */
  public Mask mask() {
    return mask;
  }

  /** Switches every table, and those loaded later. */
  public void setMask(Mask mask) {
    synchronized (this) {
      this.mask = mask;
      applyAll();
    }
    announce();
  }

  /** Sets the one listener, which hears of what happens from now on. */
  public synchronized void listen(TableListener to) {
    listener = to;
    forgetUnloaded().forEach(table -> table.listener = to);
    takeUnannounced();
  }

  private void announce() {
    TableListener told = listener;
    if (told != null) {
      takeUnannounced().forEach(told::cameOn);
    }
  }

  private synchronized List<LiveTable> takeUnannounced() {
    List<LiveTable> tables = new ArrayList<>();
    for (Entry entry : entries) {
      LiveTable table = entry.get();
      if (table != null && table.lettersEverOn() > entry.lettersAnnounced) {
        entry.lettersAnnounced = table.lettersEverOn();
        tables.add(table);
      }
    }
    return tables;
  }

  /** The tables that are loaded, oldest first. */
  public synchronized List<LiveTable> loaded() {
    return forgetUnloaded();
  }

  @GuardedBy("this")
  private void applyAll() {
    for (Entry entry : entries) {
      LiveTable table = entry.get();
      if (table != null) {
        apply(entry, table);
      }
    }
  }

  /** Keeps some letters of one table on, and returns what ends that. */
  public Runnable hold(LiveTable table, int letters) {
    return hold(change -> table.hold(letters, change));
  }

  /** Keeps every table on, those loaded later too, and returns what ends that. */
  public Runnable holdAll() {
    return hold(Mask.ALL);
  }

  /** Keeps on what a mask lets through, in tables loaded later too, and returns what ends that. */
  public Runnable hold(Mask more) {
    return hold(change -> changeHeld(more, change));
  }

  private synchronized void changeHeld(Mask more, int change) {
    if (change > 0) {
      held.add(more);
    } else {
      held.remove(more);
    }
  }

  private Runnable hold(IntConsumer holds) {
    AtomicBoolean open = new AtomicBoolean(true);
    change(holds, 1);
    return () -> {
      if (open.getAndSet(false)) {
        change(holds, -1);
      }
    };
  }

  private void change(IntConsumer holds, int change) {
    synchronized (this) {
      holds.accept(change);
      applyAll();
    }
    announce();
  }

  /** Runs the gauges' callbacks for the next reading. The caller must hold no lock of ours. */
  public void askGauges() {
    GaugeCallback.askAll(observers());
  }

  /**
   * Runs the gauges' callbacks, but gives up in time: at exit a callback may need a lock that is
   * never released.
   */
  public void askGaugesWithin(Duration limit) {
    List<GaugeCallback> observers = observers();
    observers.forEach(observer -> observer.stale = true);
    // If one is stuck, those after it are reached from the other end.
    List<GaugeCallback> backwards = new ArrayList<>(observers);
    Collections.reverse(backwards);
    if (!observers.isEmpty()
        && !askWithin(limit.dividedBy(2), observers)
        && !askWithin(limit.dividedBy(2), backwards)) {
      Warnings.warn(
          "a gauge's callback took over "
              + limit.toSeconds()
              + " s; earlier answers stand in for those that are missing");
    }
  }

  private static boolean askWithin(Duration limit, List<GaugeCallback> observers) {
    return Daemons.runWithin(
        limit,
        "xstats-gauges",
        () -> observers.stream().filter(observer -> observer.stale).forEach(GaugeCallback::ask));
  }

  private synchronized List<GaugeCallback> observers() {
    List<GaugeCallback> observers = new ArrayList<>();
    forgetUnloaded().forEach(table -> table.collectObservers(observers));
    return observers;
  }

  /** Starts keeping apart what all threads record from now on, or only the current one. */
  public synchronized CaptureState startCapture(boolean thisThreadOnly) {
    ThreadCells thread = thisThreadOnly ? ThreadCells.watch() : null;
    CaptureState capture = CaptureState.open(thread);
    for (LiveTable table : forgetUnloaded()) {
      if (thread != null) {
        table.collectOwnCells(thread);
      }
      table.start(capture);
    }
    return capture;
  }

  /** Reads what a capture has of every table. */
  public Statistics read(CaptureState capture) {
    return read(table -> table.read(capture), false);
  }

  /** Reads a capture of all threads, and starts it again. */
  public Statistics readAndRestart(CaptureState capture) {
    return read(table -> table.readAndRestart(capture), false);
  }

  /** Reads every table's own rows, which include its instances. */
  public Statistics readTotals() {
    return read(LiveTable::readTotals, false);
  }

  /** Reads every table and, if asked, starts a new period. Gauges' callbacks are not run. */
  public Statistics read(boolean reset) {
    return read(reset ? LiveTable::readAndReset : LiveTable::read, reset);
  }

  private synchronized Statistics read(Function<LiveTable, TableReading> reader, boolean reset) {
    List<TableReading> tables = new ArrayList<>();
    for (LiveTable table : forgetUnloaded()) {
      tables.add(reader.apply(table));
    }
    tables.sort(Comparator.comparing(table -> table.spec().name()));
    Statistics statistics = new Statistics(++readings, List.copyOf(tables), List.copyOf(unloaded));
    if (reset) {
      unloaded.clear();
      resetNanos = Clock.nanos();
    }
    return statistics;
  }

  /** Lets every thread be collected once it ends, with no reading to come and release it. */
  public synchronized void holdNoThreads() {
    Store.holdNoThreads();
    forgetUnloaded().forEach(LiveTable::holdNoThreads);
  }

  /** The clock at the last reset or, before the first, when the registry was made. */
  public long resetNanos() {
    return resetNanos;
  }

  /** Returns the tables that are still loaded. */
  @GuardedBy("this")
  private List<LiveTable> forgetUnloaded() {
    List<LiveTable> loaded = new ArrayList<>();
    for (Iterator<Entry> each = entries.iterator(); each.hasNext(); ) {
      Entry entry = each.next();
      LiveTable table = entry.get();
      if (table != null) {
        loaded.add(table);
      } else {
        if (entry.hasBeenOn) {
          unloaded.add(entry.name);
        }
        each.remove();
      }
    }
    return loaded;
  }
}
