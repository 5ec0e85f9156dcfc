package dev.xstats.stats;

import dev.xstats.mask.Mask;
import dev.xstats.model.Statistics;
import dev.xstats.model.TableReading;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The loaded tables and the mask that switches them. Cells are instances of users' generated
 * classes, so tables are held weakly: a class loader that is dropped can be collected.
 */
public final class TableRegistry {
  private static final class Entry extends WeakReference<LiveTable> {
    final String name;
    boolean hasBeenOn;

    Entry(LiveTable table) {
      super(table);
      name = table.spec().name();
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private final Set<String> unloaded = new TreeSet<>();
  private volatile Mask mask;
  private long readings;
  private volatile long resetNanos = System.nanoTime();

  /** Makes an empty registry. */
  public TableRegistry(Mask mask) {
    this.mask = mask;
  }

  /**
   * Adds a table and sets its gates.
   *
   * @param unused whether none of its probes can have run yet
   */
  public synchronized void add(LiveTable table, boolean unused) {
    forgetUnloaded();
    Entry entry = new Entry(table);
    entries.add(entry);
    entry.hasBeenOn = table.apply(mask);
    if (unused) {
      table.startCoverage();
    }
  }

  /** The statistics mask. */
  public Mask mask() {
    return mask;
  }

  /** Switches every table, and those loaded later. */
  public synchronized void setMask(Mask mask) {
    this.mask = mask;
    for (Entry entry : entries) {
      LiveTable table = entry.get();
      if (table != null) {
        entry.hasBeenOn |= table.apply(mask);
      }
    }
  }

  /** Reads every table and, if asked, starts a new period. */
  public synchronized Statistics read(boolean reset) {
    List<TableReading> tables = new ArrayList<>();
    for (LiveTable table : forgetUnloaded()) {
      tables.add(reset ? table.readAndReset() : table.read());
    }
    tables.sort(Comparator.comparing(table -> table.spec().name()));
    Statistics statistics = new Statistics(++readings, List.copyOf(tables), List.copyOf(unloaded));
    if (reset) {
      unloaded.clear();
      resetNanos = System.nanoTime();
    }
    return statistics;
  }

  /** The clock at the last reset or, before the first, when the registry was made. */
  public long resetNanos() {
    return resetNanos;
  }

  /** Returns the tables that are still loaded. */
  private List<LiveTable> forgetUnloaded() {
    List<LiveTable> loaded = new ArrayList<>();
    entries.removeIf(
        entry -> {
          LiveTable table = entry.get();
          if (table != null) {
            loaded.add(table);
          } else if (entry.hasBeenOn) {
            unloaded.add(entry.name);
          }
          return table == null;
        });
    return loaded;
  }
}
