package dev.xstats.cli.analyze;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.InstanceName;
import dev.xstats.cli.model.JobSummary.Section;
import dev.xstats.cli.model.RankReport;
import dev.xstats.cli.model.RowSummary;
import dev.xstats.model.Coverage;
import dev.xstats.model.RowSpec;
import dev.xstats.model.TableSpec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Adds up a table over ranks. A rank that never loaded it recorded nothing, and counts as zero. A
 * rank on which a row was off does not count; nor, for an instance, does a rank that lacks it.
 */
final class TableMerge {
  /**
   * A row or total. The bits of {@code uncounted} are the numbers of the reports in which it was
   * off.
   */
  private static final class Line {
    final RowMerge figures;
    final String rate;
    final BitSet uncounted = new BitSet(0);
    @Nullable Coverage coverage;

    Line(RowMerge figures, String rate) {
      this.figures = figures;
      this.rate = rate;
    }

    Coverage coverage() {
      return Objects.requireNonNull(coverage);
    }
  }

  private static final class Instance {
    final BitSet reports = new BitSet(0);
    final SortedMap<Integer, RowMerge> rows = new TreeMap<>();
  }

  private final TableSpec spec;
  private final String firstFile;
  private final RowBudget budget;
  private final boolean takesInstances;
  private final Totals totals;

  /**
   * The rows and totals that the filter takes, by their index among the rows and then the totals.
   */
  private final SortedMap<Integer, Line> lines = new TreeMap<>();

  private final Map<InstanceName, Instance> instances = new HashMap<>();

  TableMerge(TableSpec spec, String firstFile, RowFilter filter, RowBudget budget) {
    this.spec = spec;
    this.firstFile = firstFile;
    this.budget = budget;
    this.takesInstances = filter.takesInstances();
    this.totals = new Totals(spec);
    int rows = spec.rows().size();
    for (int place = 0; place < rows + spec.totals().size(); place++) {
      RowSpec row = place < rows ? spec.rows().get(place) : totals.spec(place - rows);
      String rate = place < rows ? "" : spec.totals().get(place - rows).rate();
      if (filter.takes(spec, row.name())) {
        lines.put(place, new Line(new RowMerge(row, budget), rate));
      }
    }
  }

  void add(int number, RankReport report, RankReport.Table table) {
    if (!table.spec().equals(spec)) {
      throw new BadInputException(
          firstFile
              + " and "
              + report.file()
              + " are of different programs: they declare the table "
              + spec.name()
              + " differently");
    }
    int rank = report.origin().rank();
    int rows = spec.rows().size();
    lines.forEach(
        (place, line) -> {
          RankReport.Row row =
              place < rows ? table.rows().get(place) : totals.of(place - rows, table);
          line.coverage =
              line.coverage == null ? row.coverage() : line.coverage.plus(row.coverage());
          RankReport.Values values = row.values();
          if (values == null) {
            line.uncounted.set(number);
          } else {
            line.figures.add(rank, values);
          }
        });
    if (takesInstances) {
      table.instances().forEach(instance -> add(number, rank, instance));
    }
  }

  private void add(int number, int rank, RankReport.Instance reported) {
    Instance instance = instances.get(reported.name());
    if (instance == null) {
      budget.take();
      instance = new Instance();
      instances.put(reported.name(), instance);
    }
    instance.reports.set(number);
    for (Map.Entry<Integer, RankReport.Values> row : reported.rows().entrySet()) {
      if (lines.containsKey(row.getKey())) {
        instance
            .rows
            .computeIfAbsent(row.getKey(), place -> new RowMerge(spec.rows().get(place), budget))
            .add(rank, row.getValue());
      }
    }
  }

  /** The table's section and those of its instances, where {@code reports} were read in all. */
  List<Section> finish(int reports) {
    if (lines.isEmpty()) {
      return List.of();
    }
    List<RowSummary> rows = new ArrayList<>();
    for (Line line : lines.values()) {
      rows.addAll(
          line.figures.finish(reports - line.uncounted.cardinality(), line.coverage(), line.rate));
    }
    List<Section> sections = new ArrayList<>(List.of(new Section(spec.name(), null, rows)));
    instances.entrySet().stream()
        .sorted(
            Map.Entry.comparingByKey(
                Comparator.comparing(InstanceName::name).thenComparing(InstanceName::tagText)))
        .forEach(
            named ->
                sections.add(new Section(spec.name(), named.getKey(), rowsOf(named.getValue()))));
    return sections;
  }

  private List<RowSummary> rowsOf(Instance instance) {
    List<RowSummary> rows = new ArrayList<>();
    instance.rows.forEach(
        (place, figures) -> {
          Line line = Objects.requireNonNull(lines.get(place));
          BitSet counted = (BitSet) instance.reports.clone();
          counted.andNot(line.uncounted);
          rows.addAll(figures.finish(counted.cardinality(), line.coverage(), ""));
        });
    return rows;
  }
}
