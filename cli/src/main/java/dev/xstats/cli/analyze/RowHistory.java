package dev.xstats.cli.analyze;

import dev.xstats.cli.model.RankReport;
import dev.xstats.cli.model.RowOverTime;
import dev.xstats.cli.model.TimelineSummary;
import dev.xstats.model.Buckets;
import dev.xstats.model.Reading;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Sums events in equal steps of time. The steps double as the run grows, so their number is
 * bounded.
 */
public final class RowHistory {
  private static final int MOST_ROWS = 60;
  private static final int MOST_STEPS = 200;

  private static final class Cell {
    double events;
    final SortedMap<Integer, Double> bands = new TreeMap<>();

    Cell plus(Cell other) {
      events += other.events;
      other.bands.forEach((band, count) -> bands.merge(band, count, Double::sum));
      return this;
    }
  }

  private record Row(String name, String unit) {}

  private final Map<Row, Map<Long, Cell>> rows = new LinkedHashMap<>();

  /** The steps that were recorded, by their start over {@link #step}. */
  private NavigableSet<Long> recorded = new TreeSet<>();

  private long step = 1;
  private long first = Long.MAX_VALUE;
  private long last;

  /** Adds a period's figures, spread evenly over the steps that it covers. */
  public void add(RankReport period) {
    long end = period.state().epochMillis() * 1_000_000;
    long length = Math.max(Math.min(period.state().periodNanos(), end), 1);
    cover(end - length, end);
    for (RankReport.Table table : period.tables()) {
      for (int i = 0; i < table.rows().size(); i++) {
        RankReport.Values values = table.rows().get(i).values();
        RowSpec spec = table.spec().rows().get(i);
        if (values != null && values.total().count() > 0) {
          add(
              new Row(
                  table.spec().name() + "." + spec.name(),
                  spec.kind() == StatKind.TIME_VAL ? "ns" : spec.options().unit()),
              values.total(),
              end - length,
              end);
        }
      }
    }
  }

  private void add(Row row, Reading reading, long start, long end) {
    for (long at = start / step;
        at * step < end && (rows.size() < MOST_ROWS || rows.containsKey(row));
        at++) {
      double share =
          (double) (Math.min(end, (at + 1) * step) - Math.max(start, at * step))
              / (double) (end - start);
      Cell cell = cell(row, at);
      cell.events += share * (double) reading.count();
      reading
          .histogram()
          .buckets()
          .forEach(
              (bucket, count) ->
                  cell.bands.merge(
                      bandOf(Buckets.middle(bucket)), share * (double) count, Double::sum));
    }
  }

  /** Adds a span that ended so long after the start of a timeline. */
  void addSpan(String name, TimelineSummary timeline, long end, long length) {
    if (recorded.isEmpty()) {
      cover(timeline.start(), timeline.end() + 1);
    }
    Cell cell =
        cell(
            new Row(name + (timeline.threshold() > 0 ? " (slow ones only)" : ""), "ns"),
            (timeline.start() + end) / step);
    cell.events++;
    cell.bands.merge(bandOf(length), 1.0, Double::sum);
  }

  private static int bandOf(long value) {
    return Long.SIZE - Long.numberOfLeadingZeros(Math.max(value, 0));
  }

  private Cell cell(Row row, long at) {
    return rows.computeIfAbsent(row, key -> new HashMap<>()).computeIfAbsent(at, key -> new Cell());
  }

  private void cover(long start, long end) {
    first = Math.min(first, start);
    last = Math.max(last, end);
    while ((last - first) / step > MOST_STEPS) {
      step *= 2;
      recorded = recorded.stream().map(at -> at / 2).collect(Collectors.toCollection(TreeSet::new));
      rows.replaceAll(
          (row, cells) ->
              cells.entrySet().stream()
                  .collect(
                      Collectors.toMap(
                          cell -> cell.getKey() / 2,
                          Map.Entry::getValue,
                          Cell::plus,
                          HashMap::new)));
    }
    LongStream.rangeClosed(start / step, (end - 1) / step).forEach(recorded::add);
  }

  public List<RowOverTime> finish() {
    List<RowOverTime> all = new ArrayList<>();
    rows.forEach(
        (row, cells) ->
            all.add(
                new RowOverTime(
                    row.name,
                    row.unit,
                    recorded.stream()
                        .map(at -> stepOf(at, cells.getOrDefault(at, new Cell())))
                        .toList())));
    return all;
  }

  private RowOverTime.Step stepOf(long at, Cell cell) {
    long start = Math.max(at * step, first);
    return new RowOverTime.Step(
        start, Math.min((at + 1) * step, last) - start, cell.events, cell.bands);
  }
}
