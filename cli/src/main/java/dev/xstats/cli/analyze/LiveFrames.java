package dev.xstats.cli.analyze;

import dev.xstats.cli.model.LiveFrame;
import dev.xstats.cli.model.RankReport;
import dev.xstats.model.Coverage;
import dev.xstats.model.Reading;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns the intervals that a running JVM reports into frames, and adds up their counts. */
public final class LiveFrames {
  /** A table of one runtime or, if {@code instance} is not empty, an instance of it. */
  private record Owner(int runtime, String table, String instance) {}

  private static final Comparator<LiveFrame.Row> BUSIEST_FIRST =
      Comparator.comparingDouble((LiveFrame.Row row) -> -row.perSecond((double) countOf(row)))
          .thenComparing(LiveFrame.Row::name);

  private final RowFilter filter;

  /**
   * The counts so far, by row and label. A table or instance that a report no longer lists is
   * forgotten.
   */
  private Map<Owner, Map<String, Long>> totals = Map.of();

  private long watchedNanos;

  /** Starts with no counts. */
  public LiveFrames(RowFilter filter) {
    this.filter = filter;
  }

  private static long countOf(LiveFrame.Row row) {
    return row.reading().count();
  }

  /** The frame of the next interval, given a report from each runtime. */
  public LiveFrame next(List<RankReport> reports) {
    Interval interval = new Interval(reports);
    for (int runtime = 0; runtime < reports.size(); runtime++) {
      for (RankReport.Table table : reports.get(runtime).tables()) {
        interval.add(runtime, table);
      }
    }
    totals = interval.carried;
    watchedNanos += reports.get(0).state().periodNanos();
    return new LiveFrame(
        reports.get(0).origin(),
        watchedNanos,
        reports.stream().map(report -> report.state().statsMask()).distinct().toList(),
        interval.groups.stream()
            .sorted(Comparator.comparing(group -> group.get(0), BUSIEST_FIRST))
            .flatMap(List::stream)
            .toList(),
        interval.idle,
        interval.off);
  }

  private final class Interval {
    final Map<Owner, Map<String, Long>> carried = new HashMap<>();
    final List<List<LiveFrame.Row>> groups = new ArrayList<>();
    int idle;
    int off;

    private final List<RankReport> reports;
    private final Map<String, Set<String>> namesBySimpleName;
    private final Map<String, Integer> copies = new HashMap<>();

    Interval(List<RankReport> reports) {
      this.reports = reports;
      namesBySimpleName =
          reports.stream()
              .flatMap(report -> report.tables().stream())
              .map(table -> withoutCopy(table.spec().name()))
              .collect(Collectors.groupingBy(LiveFrames::simpleName, Collectors.toSet()));
    }

    void add(int runtime, RankReport.Table table) {
      String tableName = shownName(withoutCopy(table.spec().name()));
      long nanos = reports.get(runtime).state().periodNanos();
      Map<String, Long> counts = countsOf(new Owner(runtime, table.spec().name(), ""));
      Map<Integer, List<LiveFrame.Row>> groupOfRow = new HashMap<>();
      for (int place = 0; place < table.rows().size(); place++) {
        RowSpec spec = table.spec().rows().get(place);
        RankReport.Row row = table.rows().get(place);
        RankReport.Values values = row.values();
        if (!filter.takes(table.spec(), spec.name())) {
          continue;
        }
        if (values == null) {
          off++;
          continue;
        }
        boolean partial = row.coverage() != Coverage.FULL;
        String name = tableName + "." + spec.name();
        LiveFrame.Row whole = new LiveFrame.Row(name, spec, values.total(), nanos, 0, partial);
        List<LiveFrame.Row> group = withLabels(whole, "", values, counts);
        if (group.isEmpty()) {
          idle++;
        } else {
          groups.add(group);
          groupOfRow.put(place, group);
        }
      }
      for (RankReport.Instance instance : table.instances()) {
        String name = "@" + instance.name();
        Map<String, Long> shares = countsOf(new Owner(runtime, table.spec().name(), name));
        instance
            .rows()
            .forEach(
                (place, values) -> {
                  List<LiveFrame.Row> group = groupOfRow.get(place);
                  if (group != null) {
                    group.addAll(withLabels(group.get(0), name, values, shares));
                  }
                });
      }
    }

    private String shownName(String table) {
      boolean ambiguous = namesBySimpleName.getOrDefault(simpleName(table), Set.of()).size() > 1;
      int copy = copies.merge(table, 1, Integer::sum);
      return (ambiguous ? table : simpleName(table)) + (copy == 1 ? "" : "#" + copy);
    }

    private Map<String, Long> countsOf(Owner owner) {
      return carried.computeIfAbsent(owner, same -> totals.getOrDefault(owner, new HashMap<>()));
    }
  }

  /** The lines that are worth showing of a row, or of one instance's share in it. */
  private static List<LiveFrame.Row> withLabels(
      LiveFrame.Row row, String instance, RankReport.Values values, Map<String, Long> counts) {
    List<LiveFrame.Row> lines = new ArrayList<>();
    addPart(row, "", instance, values.total(), counts, lines);
    values
        .labels()
        .forEach((label, part) -> addPart(row, "[" + label + "]", instance, part, counts, lines));
    return lines;
  }

  private static void addPart(
      LiveFrame.Row row,
      String label,
      String instance,
      Reading part,
      Map<String, Long> counts,
      List<LiveFrame.Row> lines) {
    long total = counts.merge(row.spec().name() + label, part.count(), LiveFrames::saturatedSum);
    if (total > 0 || row.spec().kind() == StatKind.GAUGE) {
      String name = row.name() + label + instance;
      lines.add(new LiveFrame.Row(name, row.spec(), part, row.nanos(), total, row.partial()));
    }
  }

  private static long saturatedSum(long count, long more) {
    return count + more < 0 ? Long.MAX_VALUE : count + more;
  }

  private static String withoutCopy(String table) {
    return table.replaceFirst("#\\d+$", "");
  }

  private static String simpleName(String table) {
    return table.substring(table.lastIndexOf('.') + 1);
  }
}
