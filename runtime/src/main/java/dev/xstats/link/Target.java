package dev.xstats.link;

import dev.xstats.Registration;
import dev.xstats.StatRow;
import dev.xstats.StatValue;
import dev.xstats.host.Failures;
import dev.xstats.host.Handles;
import dev.xstats.host.Headroom;
import dev.xstats.model.RowValue;
import dev.xstats.stats.Gauge;
import dev.xstats.stats.InstanceStore;
import dev.xstats.stats.LiveTable;
import dev.xstats.stats.Store;
import dev.xstats.stats.UnnamedStore;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Level 2: what a probe records into, which is a table itself or one of its instances. For
 * generated code only. {@code by} is null for a row with no labels, and {@code file} where the
 * probe does not know its own.
 */
@SuppressWarnings("exports") // Users need not have JSpecify.
public final class Target {
  private final DeclaredTable table;
  private final @Nullable OpenInstance instance;

  /** Set for an instance with no name, whose events the caller also records in the table. */
  final @Nullable UnnamedStore unnamed;

  /** By row, up to the last gauge; null if there are none. */
  private final @Nullable Gauge @Nullable [] gauges;

  private Target(
      DeclaredTable table,
      @Nullable OpenInstance instance,
      @Nullable UnnamedStore unnamed,
      Map<Integer, Gauge> gauges) {
    this.table = table;
    this.instance = instance;
    this.unnamed = unnamed;
    this.gauges = gauges.isEmpty() ? null : byRow(gauges);
  }

  static Target ofTable(DeclaredTable table, boolean hasInstances) {
    return new Target(table, null, null, table.makeGauges(hasInstances));
  }

  static Target named(
      DeclaredTable table, @Nullable String name, @Nullable Map<String, String> tags) {
    OpenInstance instance = new OpenInstance(table, name, tags);
    return new Target(table, instance, null, instance.live().gauges());
  }

  static Target unnamed(DeclaredTable table) {
    UnnamedStore store = new UnnamedStore(table.storage().store());
    return new Target(table, null, store, Gauge.forInstance(table.gauges()));
  }

  private static @Nullable Gauge[] byRow(Map<Integer, Gauge> gauges) {
    int length = 0;
    for (int row : gauges.keySet()) {
      length = Math.max(length, row + 1);
    }
    @Nullable Gauge[] array = new Gauge[length];
    for (Map.Entry<Integer, Gauge> entry : gauges.entrySet()) {
      array[entry.getKey()] = entry.getValue();
    }
    return array;
  }

  InstanceStore instanceStore() {
    return Objects.requireNonNull(instance).store();
  }

  private Store store() {
    return instance != null ? instance.store() : table.store();
  }

  /** The array in which an instance's probes look for their cell; null if it has no name. */
  @SuppressWarnings("unchecked") // The store makes it of this type.
  public <C extends ThreadCell> C @Nullable [] slots(Class<C> type) {
    if (unnamed != null) {
      return null;
    }
    // Left to the first probe, which may have no stack, a failure would break the class for good.
    Handles.initializeForeign(type);
    return (C[]) instanceStore().slots(type);
  }

  /** Counts where there is no cell, or the amount does not fit. */
  public void countShared(StatRow row, @Nullable Enum<?> by, long amount) {
    count(((DeclaredRow) row).column(by), amount);
  }

  /** Counts an untimed call of a sampled timer where there is no cell. */
  public void skipShared(StatRow row, @Nullable Enum<?> by) {
    count(((DeclaredRow) row).untimedColumn(by), 1);
  }

  /** Notes the duration of a call that chance picked where there is no cell. */
  public void drawShared(StatRow row, @Nullable Enum<?> by, long nanos) {
    record(((DeclaredRow) row).drawnColumn(by), Math.max(nanos, 0));
  }

  private void count(int column, long amount) {
    if (unnamed != null) {
      // The table warns of a negative amount.
      record(column, Math.max(amount, 0));
    } else if (instance != null) {
      try {
        instance.store().countShared(column, amount);
      } catch (Throwable failure) {
        Failures.inProbe(failure);
      }
    } else {
      table.countShared(column, amount);
    }
  }

  /** Records a value or a duration where there is no cell. */
  public void recordShared(StatRow row, @Nullable Enum<?> by, long value) {
    record(((DeclaredRow) row).column(by), value);
  }

  private void record(int column, long value) {
    try {
      if (unnamed != null) {
        unnamed.recordShared(column, value);
      } else {
        store().recordShared(column, value);
      }
    } catch (Throwable failure) {
      Failures.inProbe(failure);
    }
  }

  private Gauge gauge(DeclaredRow row) {
    // A gauge tracks whatever the mask says, but its probe must spring a trap as any other does.
    boolean unused = row.gate().isOpen();
    return Objects.requireNonNull(Objects.requireNonNull(gauges)[row.index()]);
  }

  /** Adds to a gauge, and traces its new level. */
  public void add(StatRow row, @Nullable Enum<?> by, long delta, @Nullable String file, int line) {
    DeclaredRow declared = (DeclaredRow) row;
    long level = gauge(declared).add(declared.part(by), delta);
    try {
      trace(row, by, level, file, line);
    } catch (StackOverflowError tooLate) {
      // The delta is in. A woven method that saw this error would have it added again.
    }
  }

  /** Sets a gauge, and traces its new level. */
  public void set(StatRow row, @Nullable Enum<?> by, long value, @Nullable String file, int line) {
    DeclaredRow declared = (DeclaredRow) row;
    gauge(declared).set(declared.part(by), value);
    trace(row, by, value, file, line);
  }

  /** Lets a callback answer for a gauge. */
  public Registration observe(StatRow row, @Nullable Enum<?> by, LongSupplier level) {
    DeclaredRow declared = (DeclaredRow) row;
    Runnable remover =
        gauge(declared).observe(declared.part(by), Objects.requireNonNull(level, "level"));
    return (instance == null ? remover : instance.untilClosed(remover))::run;
  }

  /** Traces an amount, a value or a duration, if the row is being traced. */
  public void trace(
      StatRow row, @Nullable Enum<?> by, long value, @Nullable String file, int line) {
    if (Table.traces(row)) {
      ((DeclaredRow) row).trace(instance, by, 0, value, file, line);
    }
  }

  /** Traces a value with its peer, if the row is being traced. */
  public void trace(
      StatRow row, @Nullable Enum<?> by, long value, int peer, @Nullable String file, int line) {
    if (Table.traces(row)) {
      ((DeclaredRow) row).traceWithPeer(instance, by, value, peer, file, line);
    }
  }

  /** Level 3: traces a timer that ran for {@code nanos} from its token, if the row is traced. */
  public void traceTimer(
      StatRow row, @Nullable Enum<?> by, long start, long nanos, @Nullable String file, int line) {
    if (Table.traces(row)) {
      ((DeclaredRow) row).trace(instance, by, start, nanos, file, line);
    }
  }

  /** Reads a row of an instance. */
  public StatValue read(StatRow row) {
    return read(row, false);
  }

  /** Level 3: reads a row of an instance since its start. */
  public StatValue readLifetime(StatRow row) {
    return read(row, true);
  }

  private StatValue read(StatRow row, boolean sinceStart) {
    Headroom.require();
    int index = indexOf(row);
    Gauge gauge = gauges != null && index < gauges.length ? gauges[index] : null;
    if (gauge != null) {
      gauge.ask();
    }
    LiveTable live = table.storage();
    return TableValue.wrap(
        RowValue.of(
            unnamed != null
                ? live.read(
                    unnamed, gauge == null ? Map.of() : Map.of(index, gauge), index, sinceStart)
                : live.read(Objects.requireNonNull(instance).live(), index, sinceStart)));
  }

  /** Level 3: the events of a row in an instance since its start. */
  public long lifetimeCount(StatRow row) {
    return unnamed != null
        ? unnamed.count(indexOf(row))
        : table.storage().count(Objects.requireNonNull(instance).live(), indexOf(row));
  }

  private int indexOf(StatRow row) {
    if (!(Objects.requireNonNull(row, "row") instanceof DeclaredRow wanted)
        || wanted.table() != table) {
      throw new IllegalArgumentException(row + " is not a row of " + table.name());
    }
    return wanted.index();
  }

  /** Lets go of an instance, and removes its gauges' callbacks. */
  public void close() {
    if (instance != null) {
      instance.close();
    } else if (gauges != null) {
      Arrays.stream(gauges).filter(Objects::nonNull).forEach(Gauge::removeObservers);
    }
  }
}
