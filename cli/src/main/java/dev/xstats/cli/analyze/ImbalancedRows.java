package dev.xstats.cli.analyze;

import dev.xstats.cli.model.JobSummary;
import dev.xstats.cli.model.Measure;
import dev.xstats.cli.model.RankReport;
import dev.xstats.cli.model.RankSeries;
import dev.xstats.cli.model.RowSummary;
import dev.xstats.cli.model.Spread;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Collects each rank's figure for the rows that a job's summary shows to be most imbalanced. */
public final class ImbalancedRows {
  private static final int ROWS = 200;
  private static final int FIGURES = 200_000;

  private final List<RankSeries> series;

  public ImbalancedRows(JobSummary job) {
    List<RankSeries> all = new ArrayList<>();
    for (JobSummary.Section section : job.sections()) {
      for (RowSummary row : section.rows()) {
        boolean isWhole = section.instance() == null && row.label().isEmpty();
        if (isWhole && !row.name().startsWith(RowSummary.TOTAL) && imbalance(row) >= 0) {
          all.add(new RankSeries(section.table(), row, new TreeMap<>()));
        }
      }
    }
    all.sort(Comparator.comparingDouble(each -> -imbalance(each.row())));
    series = all.stream().limit(Math.min(ROWS, FIGURES / job.jobRanks().reports() + 1)).toList();
  }

  /** The figure that stands for a kind of row: its count, sum, time or peak. */
  public static Measure mainMeasure(StatKind kind) {
    List<Measure> measures = Measure.of(kind);
    return measures.get(measures.size() - 1);
  }

  private static double imbalance(RowSummary row) {
    Spread spread = row.spreads().get(mainMeasure(row.spec().kind()));
    BigDecimal percent = spread == null || spread.ranks() < 2 ? null : spread.imbalance();
    return percent == null ? -1 : percent.doubleValue();
  }

  /** Adds a rank's figures. As in the summary, a rank that never loaded a table counts as zero. */
  public void add(RankReport report) {
    Map<String, RankReport.Table> tables = new HashMap<>();
    report.tables().forEach(table -> tables.put(table.spec().name(), table));
    for (RankSeries each : series) {
      RowSpec spec = each.row().spec();
      RankReport.Table table = tables.get(each.table());
      int place = table == null ? -1 : table.spec().rows().indexOf(spec);
      if (table == null || place < 0) {
        each.byRank().put(report.origin().rank(), 0.0);
        continue;
      }
      RankReport.Values values = table.rows().get(place).values();
      if (values != null) {
        each.byRank()
            .put(report.origin().rank(), mainMeasure(spec.kind()).in(values.total()).doubleValue());
      }
    }
  }

  /** The figures of each row by rank, the most imbalanced row first. */
  public List<RankSeries> series() {
    return series;
  }
}
