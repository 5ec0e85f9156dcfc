package dev.xstats.metrics;

import dev.xstats.host.Warnings;
import dev.xstats.model.InstanceReading;
import dev.xstats.model.Reading;
import dev.xstats.model.RowReading;
import dev.xstats.model.StatKind;
import dev.xstats.model.TableShares;
import dev.xstats.model.TableSpec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The series of one table. Those of a name add up to the row's total: one for each listed instance,
 * one for what closed instances had shown, and one for the rest. A closed instance does not go to
 * the rest, which would then show its whole past again as new events.
 *
 * <p>It holds only text and figures, so it keeps no class of the program loaded.
 */
final class TableSeries {
  /** The series that a table's instances may have together. */
  static final int INSTANCE_BUDGET = 20_000;

  private static final String CLOSED = "(closed)";
  private static final int LEAST_SWEEP_INTERVAL = 16;

  private final RowParts parts;
  private final SeriesRegistry registry;
  private final TagKeys keys;
  private final BucketSeries buckets;
  private final int mostListed;

  /** The parts that have series. A row that has never been on must not pass for zero. */
  private final BitSet shown = new BitSet();

  private final SeriesSet rest = new SeriesSet(Map.of(), figure -> true);
  private @Nullable SeriesSet closed;
  private final Reading[] closedReadings;

  /** The groups of instances that have series of their own, by their labels. */
  private final Map<Map<String, String>, InstanceGroup> listed = new LinkedHashMap<>();

  /** The group of each listed instance, by the instance's id. */
  private final Map<Long, InstanceGroup> byInstance = new HashMap<>();

  /**
   * The ids of instances that found no room, or have no label. They count in the table's own series
   * for good, since moving one out would make those fall.
   */
  private final Set<Long> unlisted = new HashSet<>();

  private int sweepAt = LEAST_SWEEP_INTERVAL;
  private boolean warned;

  TableSeries(TableSpec spec, List<Long> timerEdges, SeriesRegistry registry) {
    this.parts = new RowParts(spec, timerEdges);
    this.registry = registry;
    this.keys = new TagKeys(parts);
    this.buckets = new BucketSeries(parts, registry);
    this.mostListed = INSTANCE_BUDGET / Math.max(1, parts.seriesOfAnInstance());
    this.closedReadings = parts.blank();
  }

  /** Brings the registry up to a reading. The many buckets of rows with no edges are optional. */
  void read(TableShares table, boolean withBuckets) {
    Set<Long> open =
        table.instances().stream().map(InstanceReading::id).collect(Collectors.toSet());
    // Before the closed ones are dropped, so that an instance with the same labels takes over from
    // them.
    table.instances().forEach(instance -> admit(instance.id(), instance.name(), instance.tags()));
    forgetAllBut(open, true);
    int shownBefore = shown.cardinality();
    show(table.rest());
    for (InstanceReading instance : table.instances()) {
      if (!admit(instance.id(), instance.name(), instance.tags())) {
        unlisted.add(instance.id());
        warnOfBudget();
      }
      show(instance.rows());
    }
    if (shown.cardinality() > shownBefore) {
      describeAll();
    }

    Reading[] unowned = parts.readingsOf(table.rest());
    Reading[] remainder = unowned.clone();
    List<Reading[]> all = new ArrayList<>(List.<Reading[]>of(unowned));
    for (InstanceReading instance : table.instances()) {
      Reading[] readings = parts.readingsOf(instance.rows());
      all.add(readings);
      InstanceGroup group = byInstance.get(instance.id());
      if (group != null) {
        group.update(instance.id(), readings);
      }
      adjustRemainder(remainder, readings, group != null);
    }
    if (closed != null) {
      closed.read(closedReadings);
      Reading[] shownElsewhere = closedReadings.clone();
      for (InstanceGroup group : listed.values()) {
        group.read();
        group.addCarriedTo(shownElsewhere);
      }
      for (int part = 0; part < remainder.length; part++) {
        remainder[part] = without(remainder[part], shownElsewhere[part]);
      }
    }
    rest.read(remainder);
    if (withBuckets) {
      buckets.read(shown, all);
    }
  }

  /**
   * Makes the remainder hold an instance only if that is unlisted. The table's gauges start with
   * every instance in them, and its other rows with none that is open.
   */
  private void adjustRemainder(Reading[] remainder, Reading[] instance, boolean isListed) {
    for (int part = 0; part < remainder.length; part++) {
      if (isListed && parts.isGauge(part)) {
        remainder[part] = without(remainder[part], instance[part]);
      } else if (!isListed && !parts.isGauge(part)) {
        remainder[part] = remainder[part].plus(instance[part]);
      }
    }
  }

  /** Subtracts a share from a reading, and keeps the extremes or high-water mark of the whole. */
  private static Reading without(Reading whole, Reading share) {
    return whole.kind() == StatKind.GAUGE
        ? Reading.ofGauge(whole.amount().minus(share.amount()), whole.highest())
        : whole.minus(share).withExtremes(whole.lowest(), whole.highest());
  }

  private void show(List<RowReading> rows) {
    for (int index = 0; index < rows.size(); index++) {
      RowReading row = rows.get(index);
      if (row.hasEverBeenOn() && !row.spec().unwoven()) {
        shown.set(parts.firstOf(index), parts.firstOf(index) + Math.max(1, row.labels().size()));
      }
    }
  }

  /**
   * Lists a new instance between readings. If there is no room, the next reading decides: by then
   * closed ones have made way. {@code open} gives the ids of all that are open.
   */
  void opened(long id, String name, Map<String, String> tags, Supplier<Set<Long>> open) {
    admit(id, name, tags);
    // Instances that come and go must not pile up while nobody reads.
    if (byInstance.size() + unlisted.size() >= sweepAt) {
      forgetAllBut(open.get(), false);
    }
  }

  /** Gives an instance its place, unless it has one; false if there is no room. */
  private boolean admit(long id, String name, Map<String, String> tags) {
    if (byInstance.containsKey(id) || unlisted.contains(id)) {
      return true;
    }
    Map<String, String> labels = keys.labelsOf(name, tags);
    if (labels.isEmpty()) {
      // Its series would be those of the rest, which must not fall when it closes.
      unlisted.add(id);
      return true;
    }
    InstanceGroup group = listed.get(labels);
    if (group == null) {
      if (listed.size() >= mostListed) {
        return false;
      }
      group = list(labels);
    }
    group.join(id);
    byInstance.put(id, group);
    return true;
  }

  private InstanceGroup list(Map<String, String> labels) {
    InstanceGroup group = new InstanceGroup(parts, labels);
    listed.put(labels, group);
    if (closed == null) {
      closed = new SeriesSet(keys.labelsOf(CLOSED, Map.of()), Figure::isTotal);
      describeAll();
    } else {
      registry.add(group.seriesSet.describe(parts, shown));
    }
    return group;
  }

  private void warnOfBudget() {
    if (!warned) {
      warned = true;
      Warnings.warn(
          "metrics have room for "
              + mostListed
              + " instances of "
              + parts.table.name()
              + "; further ones count in the table's own series");
    }
  }

  /**
   * Drops the instances that have closed.
   *
   * @param evenIfRead false to keep those that a scrape which is under way may count on
   */
  private void forgetAllBut(Set<Long> open, boolean evenIfRead) {
    unlisted.retainAll(open);
    for (Long id : List.copyOf(byInstance.keySet())) {
      InstanceGroup group = byInstance.get(id);
      if (group != null && !open.contains(id) && (evenIfRead || !group.hasRead(id))) {
        group.leave(id);
        byInstance.remove(id);
      }
    }
    for (Map<String, String> labels : List.copyOf(listed.keySet())) {
      InstanceGroup group = Objects.requireNonNull(listed.get(labels));
      if (group.isEmpty()) {
        listed.remove(labels);
        if (labels.equals(Map.of(MetricNames.INSTANCE, CLOSED))) {
          // Its series stay, and must not have its past twice.
          group.seriesSet.clear();
        }
        registry.remove(group.seriesSet.shares(), false);
        group.addCarriedTo(closedReadings);
      }
    }
    sweepAt = LEAST_SWEEP_INTERVAL + 2 * (byInstance.size() + unlisted.size());
  }

  private void describeAll() {
    registry.add(
        seriesSets().stream().flatMap(set -> set.describe(parts, shown).stream()).toList());
  }

  private List<SeriesSet> seriesSets() {
    List<SeriesSet> sets = new ArrayList<>(List.of(rest));
    if (closed != null) {
      sets.add(closed);
    }
    listed.values().forEach(group -> sets.add(group.seriesSet));
    return sets;
  }

  /** Closes the instances of a table that has been unloaded, and leaves only its last totals. */
  void unlist() {
    forgetAllBut(Set.of(), true);
    if (closed != null) {
      closed.read(closedReadings);
    }
    seriesSets().forEach(set -> registry.remove(set.shares(), true));
    registry.remove(buckets.shares(), true);
  }
}
