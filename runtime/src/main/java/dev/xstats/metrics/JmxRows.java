package dev.xstats.metrics;

import dev.xstats.metrics.JmxRowType.Line;
import dev.xstats.model.RowReading;
import dev.xstats.model.RowValue;
import dev.xstats.model.Switches;
import dev.xstats.model.TableShares;
import dev.xstats.stats.LiveTable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import javax.management.openmbean.TabularDataSupport;

/** Reads and finds the rows that a JMX client asks for. */
final class JmxRows {
  private final Controls controls;
  private final JmxRowType type;

  JmxRows(Controls controls, JmxRowType type) {
    this.controls = controls;
    this.type = type;
  }

  /** A labelled row is listed by its labels alone, so that adding up its lines counts it once. */
  TabularData all() {
    TabularData data = new TabularDataSupport(type.tableType);
    for (Line line : read()) {
      for (RowValue part : line.value().parts()) {
        data.put(type.toOpenData(new Line(line.table(), part)));
      }
    }
    return data;
  }

  /** The whole of one row, of the table with this qualified or else simple name. */
  CompositeData one(String table, String row) {
    List<Line> named =
        read().stream().filter(line -> line.value().spec().name().equals(row)).toList();
    List<Line> found = named.stream().filter(line -> line.table().equals(table)).toList();
    if (found.isEmpty()) {
      found = named.stream().filter(line -> line.table().endsWith("." + table)).toList();
    }
    if (found.size() != 1) {
      throw new IllegalArgumentException(
          found.isEmpty()
              ? "No table " + table + " with a row " + row + " is loaded"
              : table + " is ambiguous; use one of " + found.stream().map(Line::table).toList());
    }
    return type.toOpenData(found.get(0));
  }

  /** Each row, with its instances and its copies in other class loaders added in. */
  private Collection<Line> read() {
    controls.tables().askGauges();
    boolean startsWindow = controls.metrics().startWindowIfDue();
    Map<List<String>, Line> lines = new LinkedHashMap<>();
    for (LiveTable table : controls.tables().loaded()) {
      String name = table.spec().name();
      TableShares shares = table.readShares(startsWindow);
      Stream<RowReading> ofInstances =
          shares.instances().stream()
              .flatMap(instance -> instance.rows().stream())
              .filter(row -> row.period().count() > 0);
      Stream.concat(shares.rest().stream(), ofInstances)
          .forEach(
              row ->
                  lines.merge(
                      List.of(name, row.spec().name()),
                      new Line(name, RowValue.of(sinceLoad(row))),
                      (sum, more) -> new Line(name, sum.value().plus(more.value()))));
    }
    return lines.values();
  }

  /** Its coverage too reaches back past any reset. */
  private static RowReading sinceLoad(RowReading row) {
    Switches all = row.switches().since(row.switches().atLoad());
    return new RowReading(
        row.spec(), row.period(), row.sinceStart(), all, row.labels(), row.stale());
  }
}
