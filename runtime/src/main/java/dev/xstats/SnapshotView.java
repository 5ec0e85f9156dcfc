package dev.xstats;

import dev.xstats.lifecycle.Launcher;
import dev.xstats.model.RowReading;
import dev.xstats.model.RowValue;
import dev.xstats.model.Statistics;
import dev.xstats.model.TableReading;
import dev.xstats.model.TableSpec;
import dev.xstats.output.SummaryText;
import dev.xstats.stats.LiveTable;
import dev.xstats.stats.RowAddress;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** A reading of every table as users see it. */
final class SnapshotView implements Snapshot {
  private final Statistics statistics;

  /** Wraps a reading. */
  SnapshotView(Statistics statistics) {
    this.statistics = statistics;
  }

  @Override
  public StatValue get(StatRow row) {
    if (!(Objects.requireNonNull(row, "row") instanceof RowAddress address)) {
      throw new IllegalArgumentException("Not a row of a generated table: " + row);
    }
    LiveTable live = address.liveTable();
    TableReading table = statistics.table(live.id());
    return SnapshotValue.wrap(
        RowValue.of(
            table != null
                ? table.rows().get(address.index())
                : RowReading.unloaded(live.spec().rows().get(address.index()))));
  }

  @Override
  public StatValue get(String table, String row) {
    return tablesNamed(table).stream()
        .flatMap(copy -> copy.rows().stream())
        .filter(reading -> reading.spec().name().equals(row))
        .map(RowValue::of)
        .reduce(RowValue::plus)
        .map(SnapshotValue::wrap)
        .orElseThrow(() -> new IllegalArgumentException("Table " + table + " has no row " + row));
  }

  /** More than one only where several class loaders have loaded the table. */
  private List<TableReading> tablesNamed(String name) {
    List<TableReading> found = tablesWhere(spec -> spec.name().equals(name));
    if (found.isEmpty()) {
      found = tablesWhere(spec -> spec.simpleName().equals(name));
    }
    if (found.isEmpty()) {
      throw new IllegalArgumentException(
          "No table "
              + name
              + " was loaded at the time; these were: "
              + names(statistics.tables()));
    }
    if (names(found).size() > 1) {
      throw new IllegalArgumentException(name + " is ambiguous; use one of " + names(found));
    }
    return found;
  }

  private List<TableReading> tablesWhere(Predicate<TableSpec> test) {
    return statistics.tables().stream().filter(table -> test.test(table.spec())).toList();
  }

  private static List<String> names(List<TableReading> tables) {
    return tables.stream().map(table -> table.spec().name()).distinct().toList();
  }

  @Override
  public Snapshot minus(Snapshot earlier) {
    if (!(Objects.requireNonNull(earlier, "earlier") instanceof SnapshotView view)) {
      throw new IllegalArgumentException("Not a snapshot that XStats made");
    }
    if (view.statistics.sequence() > statistics.sequence()) {
      throw new IllegalArgumentException(
          "That snapshot is the later one; write later.minus(earlier)");
    }
    return new SnapshotView(statistics.minus(view.statistics));
  }

  @Override
  public String toString() {
    return SummaryText.of(Launcher.engine().shapes(), statistics, List.of(), List.of());
  }
}
