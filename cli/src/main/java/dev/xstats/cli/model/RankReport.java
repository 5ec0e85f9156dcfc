package dev.xstats.cli.model;

import dev.xstats.model.Amount;
import dev.xstats.model.Coverage;
import dev.xstats.model.Origin;
import dev.xstats.model.Reading;
import dev.xstats.model.RunState;
import dev.xstats.model.StatKind;
import dev.xstats.model.TableSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One JSON report.
 *
 * @param isFinal false if its process was still running
 * @param unloadedTables those whose figures went with their class loaders
 */
public record RankReport(
    String file,
    boolean isFinal,
    Origin origin,
    RunState state,
    List<Table> tables,
    List<String> unloadedTables) {

  /**
   * Adds the report of another copy of the runtime in the same process. A table that both declare
   * alike is added up, and one that they declare differently is named as a further copy of it.
   */
  public RankReport plus(RankReport other) {
    Map<String, Table> both = new LinkedHashMap<>();
    for (Table table : concat(tables, other.tables)) {
      Table named = table;
      for (int copy = 2; clashes(both.get(named.spec.name()), named); copy++) {
        named = table.named(table.spec.name().replaceFirst("#\\d+$", "") + "#" + copy);
      }
      both.merge(named.spec.name(), named, Table::plus);
    }
    RunState more = other.state;
    RunState states =
        new RunState(
            Math.max(state.epochMillis(), more.epochMillis()),
            Math.max(state.runNanos(), more.runNanos()),
            Math.max(state.periodNanos(), more.periodNanos()),
            state.statsMask(),
            state.traceMask(),
            state.droppedEvents() + more.droppedEvents(),
            state.lostEvents() + more.lostEvents(),
            concat(state.settings(), more.settings()).stream().distinct().toList(),
            concat(state.notes(), more.notes()),
            concat(state.taskProfilers(), more.taskProfilers()),
            concat(state.openCalls(), more.openCalls()));
    return new RankReport(
        file,
        isFinal && other.isFinal,
        origin,
        states,
        List.copyOf(both.values()),
        concat(unloadedTables, other.unloadedTables));
  }

  /** Adds the report of a later period, whose gauges and state stand for both. */
  public RankReport followedBy(RankReport later) {
    List<Table> spent = tables.stream().map(Table::withoutLevels).toList();
    RankReport both = later.plus(new RankReport(file, true, origin, state, spent, unloadedTables));
    RunState last = later.state;
    return new RankReport(
        later.file,
        later.isFinal,
        later.origin,
        new RunState(
            last.epochMillis(),
            last.runNanos(),
            SpanTotal.add(state.periodNanos(), last.periodNanos()),
            last.statsMask(),
            last.traceMask(),
            both.state.droppedEvents(),
            both.state.lostEvents(),
            last.settings(),
            last.notes(),
            last.taskProfilers(),
            last.openCalls()),
        both.tables,
        both.unloadedTables.stream().distinct().toList());
  }

  private static boolean clashes(@Nullable Table earlier, Table table) {
    return earlier != null && !earlier.spec.equals(table.spec);
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private static <K, V> Map<K, V> merged(
      Map<K, V> first, Map<K, V> second, BinaryOperator<V> plus) {
    Map<K, V> both = new LinkedHashMap<>(first);
    second.forEach((key, value) -> both.merge(key, value, plus));
    return both;
  }

  /** A table, with {@code rows} in the order of its declaration. */
  public record Table(TableSpec spec, List<Row> rows, List<Instance> instances) {
    private Table named(String name) {
      return new Table(
          new TableSpec(name, spec.rows(), spec.totals(), spec.categoryNames()), rows, instances);
    }

    private Table withoutLevels() {
      return new Table(
          spec,
          rows.stream()
              .map(
                  row ->
                      row.values == null ? row : new Row(row.coverage, row.values.withoutLevels()))
              .toList(),
          List.of());
    }

    private Table plus(Table other) {
      Map<InstanceName, Instance> byName = new LinkedHashMap<>();
      concat(instances, other.instances)
          .forEach(each -> byName.merge(each.name, each, Instance::plus));
      return new Table(
          spec,
          IntStream.range(0, rows.size())
              .mapToObj(i -> rows.get(i).plus(other.rows.get(i)))
              .toList(),
          List.copyOf(byName.values()));
    }
  }

  /** A row, with no {@code values} if it was not counted. */
  public record Row(Coverage coverage, @Nullable Values values) {
    private Row plus(Row other) {
      Values both =
          values == null ? other.values : other.values == null ? values : values.plus(other.values);
      return new Row(coverage.plus(other.coverage), both);
    }
  }

  /** What a row recorded, in all and under each label. */
  public record Values(Reading total, Map<String, Reading> labels) {
    private Values withoutLevels() {
      if (total.kind() != StatKind.GAUGE) {
        return this;
      }
      Map<String, Reading> peaks = new LinkedHashMap<>(labels);
      peaks.replaceAll((label, level) -> Reading.ofGauge(Amount.ZERO, level.highest()));
      return new Values(Reading.ofGauge(Amount.ZERO, total.highest()), peaks);
    }

    private Values plus(Values other) {
      return new Values(total.plus(other.total), merged(labels, other.labels, Reading::plus));
    }
  }

  /** An instance, with the rows that it used, by their place in the table. */
  public record Instance(InstanceName name, Map<Integer, Values> rows) {
    private Instance plus(Instance other) {
      return new Instance(name, merged(rows, other.rows, Values::plus));
    }
  }
}
