package dev.xstats.facade;

import dev.xstats.annotations.StatKind;
import dev.xstats.lifecycle.Engine;
import dev.xstats.model.Reading;
import dev.xstats.model.RowReading;
import dev.xstats.model.Switches;
import dev.xstats.model.TableShares;
import dev.xstats.stats.LiveTable;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.CompositeDataSupport;
import javax.management.openmbean.CompositeType;
import javax.management.openmbean.OpenDataException;
import javax.management.openmbean.OpenType;
import javax.management.openmbean.SimpleType;
import javax.management.openmbean.TabularData;
import javax.management.openmbean.TabularDataSupport;
import javax.management.openmbean.TabularType;
import org.jspecify.annotations.Nullable;

/** Rows as JMX's open data. A figure that a row does not have is null, never a false zero. */
final class JmxRows {
  private record Line(String table, ValueView value) {}

  private record Item(
      String name, OpenType<?> type, String description, Function<Line, @Nullable Object> getter) {}

  private static final List<Item> ITEMS =
      List.of(
          text("table", "The table's qualified name", Line::table),
          text("row", "The row's name", line -> line.value.spec().name()),
          text("label", "The constant of a row with by; else empty", line -> line.value.label()),
          text("kind", "What the row records", line -> word(line.value.spec().kind())),
          text("category", "Its letter", line -> String.valueOf(line.value.spec().category())),
          text("description", "Its description", line -> line.value.spec().description()),
          text("unit", "Its unit; times are in ns", JmxRows::unit),
          text("coverage", "For how long it was on", line -> word(line.value.coverage())),
          figure(
              "count",
              SimpleType.LONG,
              "The number of events",
              value -> value.spec().kind() == StatKind.GAUGE ? null : value.count()),
          figure(
              "sum",
              SimpleType.LONG,
              "The sum of the values",
              value -> hasValues(value) ? value.sum() : null),
          figure(
              "mean",
              SimpleType.DOUBLE,
              "Their mean",
              value ->
                  value.reading().timed() > 0 && hasValues(value)
                      ? sinceStart(value).mean()
                      : null),
          figure(
              "max",
              SimpleType.LONG,
              "The greatest recent value, or a gauge's high-water mark",
              value ->
                  value.hasMinMax() || value.reading().hasHighWaterMark() ? value.max() : null),
          percentile("p50", 50),
          percentile("p99", 99),
          percentile("p999", 99.9),
          figure(
              "current",
              SimpleType.LONG,
              "A gauge's level",
              value -> value.spec().kind() == StatKind.GAUGE ? value.current() : null));

  final TabularType tableType;
  private final Engine engine;

  JmxRows(Engine engine) {
    this.engine = engine;
    try {
      CompositeType rowType =
          new CompositeType(
              "XStatsRow",
              "A row since the start",
              ITEMS.stream().map(Item::name).toArray(String[]::new),
              ITEMS.stream().map(Item::description).toArray(String[]::new),
              ITEMS.stream().map(Item::type).toArray(OpenType<?>[]::new));
      tableType =
          new TabularType("XStatsRows", "Rows", rowType, new String[] {"table", "row", "label"});
    } catch (OpenDataException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Item text(
      String name, String description, Function<Line, @Nullable Object> getter) {
    return new Item(name, SimpleType.STRING, description, getter);
  }

  private static Item figure(
      String name,
      OpenType<?> type,
      String description,
      Function<ValueView, @Nullable Object> getter) {
    return new Item(
        name,
        type,
        description,
        line -> line.value.collected() || line.value.count() > 0 ? getter.apply(line.value) : null);
  }

  private static Item percentile(String name, double percent) {
    return figure(
        name,
        SimpleType.LONG,
        "Percentile " + percent,
        value ->
            value.reading().histogram().count() > 0 ? sinceStart(value).percentile(percent) : null);
  }

  /** The extremes are recent, so they must not bound figures that reach further back. */
  private static Reading sinceStart(ValueView value) {
    return value.reading().withoutExtremes();
  }

  private static boolean hasValues(ValueView value) {
    return value.spec().kind() == StatKind.INT_VAL || value.spec().kind() == StatKind.TIME_VAL;
  }

  private static String unit(Line line) {
    return line.value.spec().kind() == StatKind.TIME_VAL
        ? "ns"
        : line.value.spec().options().unit();
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** A labelled row is listed by its labels alone, so that adding up its lines counts it once. */
  TabularData all() {
    TabularData data = new TabularDataSupport(tableType);
    for (Line line : read()) {
      ValueView whole = line.value;
      Map<String, Reading> parts =
          whole.parts().isEmpty() ? Map.of("", whole.reading()) : whole.parts();
      parts.forEach(
          (label, reading) -> {
            ValueView part =
                new ValueView(whole.spec(), label, reading, whole.coverage(), Map.of());
            data.put(toOpenData(new Line(line.table, part)));
          });
    }
    return data;
  }

  /** The whole of one row, of the table with this qualified or else simple name. */
  CompositeData one(String table, String row) {
    List<Line> named =
        read().stream().filter(line -> line.value.spec().name().equals(row)).toList();
    List<Line> found = named.stream().filter(line -> line.table.equals(table)).toList();
    if (found.isEmpty()) {
      found = named.stream().filter(line -> line.table.endsWith("." + table)).toList();
    }
    if (found.size() != 1) {
      throw new IllegalArgumentException(
          found.isEmpty()
              ? "No table " + table + " with a row " + row + " is loaded"
              : table + " is ambiguous; use one of " + found.stream().map(Line::table).toList());
    }
    return toOpenData(found.get(0));
  }

  /** Each row, with its instances and its copies in other class loaders added in. */
  private Collection<Line> read() {
    engine.tables().askGauges();
    boolean turn = engine.reporter().metrics().takeTurn();
    Map<List<String>, Line> lines = new LinkedHashMap<>();
    for (LiveTable table : engine.tables().loaded()) {
      String name = table.spec().name();
      TableShares shares = table.readShares(turn);
      Stream<RowReading> ofInstances =
          shares.instances().stream()
              .flatMap(instance -> instance.rows().stream())
              .filter(row -> row.period().count() > 0);
      Stream.concat(shares.rest().stream(), ofInstances)
          .forEach(
              row ->
                  lines.merge(
                      List.of(name, row.spec().name()),
                      new Line(name, ValueView.of(sinceLoad(row))),
                      (sum, more) -> new Line(name, sum.value.plus(more.value))));
    }
    return lines.values();
  }

  /** Its coverage too reaches back past any reset. */
  private static RowReading sinceLoad(RowReading row) {
    Switches all = row.switches().since(row.switches().atLoad());
    return new RowReading(
        row.spec(), row.period(), row.sinceStart(), all, row.labels(), row.stale());
  }

  private CompositeData toOpenData(Line line) {
    Map<String, @Nullable Object> values = new HashMap<>();
    ITEMS.forEach(item -> values.put(item.name(), item.getter().apply(line)));
    try {
      return new CompositeDataSupport(tableType.getRowType(), values);
    } catch (OpenDataException e) {
      throw new IllegalStateException(e);
    }
  }
}
