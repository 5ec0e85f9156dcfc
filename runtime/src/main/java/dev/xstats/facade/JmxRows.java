package dev.xstats.facade;

import dev.xstats.annotations.StatKind;
import dev.xstats.model.Reading;
import dev.xstats.model.RowReading;
import dev.xstats.model.Statistics;
import dev.xstats.model.TableReading;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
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
  private static final Statistics START = new Statistics(0, List.of(), List.of());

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
              value -> value.reading().timed() > 0 && hasValues(value) ? value.mean() : null),
          percentile("p50", 50),
          percentile("p99", 99),
          percentile("p999", 99.9),
          figure(
              "current",
              SimpleType.LONG,
              "A gauge's level",
              value -> value.spec().kind() == StatKind.GAUGE ? value.current() : null));

  final TabularType tableType;

  JmxRows() {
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
        value -> value.reading().histogram().count() > 0 ? value.percentile(percent) : null);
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
  TabularData all(Statistics now) {
    Map<List<String>, ValueView> rows = new LinkedHashMap<>();
    for (TableReading table : now.minus(START).tables()) {
      for (RowReading row : table.rows()) {
        List<String> key = List.of(table.spec().name(), row.spec().name());
        rows.merge(key, ValueView.of(row), ValueView::plus);
      }
    }
    TabularData data = new TabularDataSupport(tableType);
    rows.forEach(
        (key, whole) -> {
          Map<String, Reading> parts =
              whole.parts().isEmpty() ? Map.of("", whole.reading()) : whole.parts();
          parts.forEach(
              (label, reading) -> {
                var part = new ValueView(whole.spec(), label, reading, whole.coverage(), Map.of());
                data.put(toOpenData(new Line(key.get(0), part)));
              });
        });
    return data;
  }

  /** The whole of one row, found as {@link dev.xstats.Snapshot#get(String, String)} finds it. */
  CompositeData one(Statistics now, String table, String row) {
    ValueView value = (ValueView) new SnapshotView(now.minus(START)).get(table, row);
    String qualified =
        now.tables().stream()
            .map(each -> each.spec().name())
            .filter(name -> name.equals(table) || name.endsWith("." + table))
            .min(Comparator.comparingInt(String::length))
            .orElseThrow();
    return toOpenData(new Line(qualified, value));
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
