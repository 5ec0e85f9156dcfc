package dev.xstats.metrics;

import dev.xstats.model.Reading;
import dev.xstats.model.RowValue;
import dev.xstats.model.StatKind;
import java.util.HashMap;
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
import javax.management.openmbean.TabularType;
import org.jspecify.annotations.Nullable;

/** A row as JMX's open data. A figure that a row does not have is null, never a false zero. */
final class JmxRowType {
  record Line(String table, RowValue value) {}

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
          text("unit", "Its unit; times are in ns", JmxRowType::unit),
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

  JmxRowType() {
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
      Function<RowValue, @Nullable Object> getter) {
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
  private static Reading sinceStart(RowValue value) {
    return value.reading().withoutExtremes();
  }

  private static boolean hasValues(RowValue value) {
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

  CompositeData toOpenData(Line line) {
    Map<String, @Nullable Object> values = new HashMap<>();
    ITEMS.forEach(item -> values.put(item.name(), item.getter().apply(line)));
    try {
      return new CompositeDataSupport(tableType.getRowType(), values);
    } catch (OpenDataException e) {
      throw new IllegalStateException(e);
    }
  }
}
