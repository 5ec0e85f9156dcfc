package dev.xstats.cli.render;

import dev.xstats.cli.model.JobRanks;
import dev.xstats.cli.model.JobSummary;
import dev.xstats.cli.model.Measure;
import dev.xstats.cli.model.RowSummary;
import dev.xstats.cli.model.Spread;
import dev.xstats.cli.read.PeriodLines;
import dev.xstats.model.Coverage;
import dev.xstats.model.StatKind;
import dev.xstats.text.Columns;
import dev.xstats.text.Escapes;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/** Writes a job's summary for people to read. */
public final class SummaryTable {
  private static final List<String> HEADINGS =
      List.of("ROW", "FIGURE", "TOTAL", "MIN", "MEAN", "MAX", "MAX RANK", "IMBALANCE");

  private final JobSummary job;
  private final int reports;

  /** How many columns are shown. One rank has no spread, so its lines end at the total. */
  private final int columns;

  private SummaryTable(JobSummary job) {
    this.job = job;
    this.reports = job.jobRanks().reports();
    this.columns = reports == 1 ? HEADINGS.indexOf("TOTAL") + 1 : HEADINGS.size();
  }

  public static void write(JobSummary job, Writer out) throws IOException {
    SummaryTable table = new SummaryTable(job);
    for (String line : table.head()) {
      out.write(Escapes.oneLine(line) + "\n");
    }
    for (JobSummary.Section section : job.sections()) {
      out.write("\n" + Escapes.oneLine(section.title()) + "\n");
      Grid grid = new Grid(2, HEADINGS.subList(0, table.columns));
      section.rows().forEach(row -> table.add(row, grid));
      grid.write(out);
    }
    if (!job.openCalls().isEmpty()) {
      out.write("\nOpen calls\n");
      Grid grid = new Grid(1, List.of("THREAD", "RANK", "OPEN FOR"));
      grid.headTail("NAME");
      job.openCalls()
          .forEach(
              open ->
                  grid.add(
                      List.of(
                          open.call().thread(),
                          Integer.toString(open.rank()),
                          Numbers.time(open.call().nanos())),
                      open.call().name()));
      grid.write(out);
    }
  }

  private List<String> head() {
    JobRanks jobRanks = job.jobRanks();
    List<String> lines = new ArrayList<>();
    lines.add("Program: " + jobRanks.program());
    lines.add("Ranks: " + reports + " of " + jobRanks.size());
    if (!jobRanks.missing().isEmpty()) {
      lines.add("Missing ranks: " + jobRanks.missing());
    }
    if (!jobRanks.unfinished().isEmpty()) {
      lines.add("Unfinished ranks: " + jobRanks.unfinished());
    }
    lines.add("Run time: " + times(job.runNanos()));
    if (!job.periodNanos().equals(job.runNanos())) {
      lines.add(
          (PeriodLines.hasUsualName(jobRanks.firstFile())
                  ? "Counted in the periods that were read: "
                  : "Counted since the last reset: ")
              + times(job.periodNanos()));
    }
    return lines;
  }

  private static String times(Spread nanos) {
    String max = Numbers.format(nanos.max(), true);
    if (nanos.min().equals(nanos.max())) {
      return max;
    }
    return "min "
        + Numbers.format(nanos.min(), true)
        + ", mean "
        + Numbers.format(nanos.mean(), true)
        + ", max "
        + max
        + " on rank "
        + nanos.highestRank();
  }

  private void add(RowSummary row, Grid grid) {
    if (row.spreads().isEmpty()) {
      grid.add(List.of(row.name()), "not counted: " + row.coverageInWords());
      return;
    }
    boolean isFirst = true;
    for (Map.Entry<Measure, Spread> figure : row.spreads().entrySet()) {
      grid.add(
          cells(isFirst ? row.name() : "", row, figure.getKey(), figure.getValue()),
          isFirst ? remark(row, figure.getValue().ranks()) : "");
      isFirst = false;
    }
    if (!row.distribution().isEmpty()) {
      grid.add(List.of("", "each"), distribution(row));
    }
  }

  private List<String> cells(String name, RowSummary row, Measure measure, Spread spread) {
    boolean isTime = measure == Measure.TIME;
    String unit = row.unit(measure);
    BigDecimal imbalance = spread.imbalance();
    return List.of(
            name,
            unit.isEmpty() ? measure.toString() : measure + " (" + unit + ")",
            (row.isEstimate(measure) ? "~" : "") + Numbers.format(row.total(measure), isTime),
            Numbers.format(spread.min(), isTime),
            Numbers.format(spread.mean(), isTime),
            Numbers.format(spread.max(), isTime),
            Objects.toString(spread.highestRank(), "-"),
            imbalance == null ? "-" : imbalance + "%")
        .subList(0, columns);
  }

  private String remark(RowSummary row, int ranks) {
    StringJoiner remark = new StringJoiner("; ", "(", ")").setEmptyValue("");
    if (ranks < reports) {
      remark.add("on " + ranks + " of " + reports + " ranks");
    }
    if (row.coverage() != Coverage.FULL) {
      remark.add(row.coverageInWords());
    }
    return remark.toString();
  }

  private static String distribution(RowSummary row) {
    if (!row.rate().isEmpty()) {
      BigInteger percents = row.total(Measure.SUM).multiply(BigInteger.valueOf(100));
      return row.rate() + " " + Columns.quotient(percents, row.total(Measure.COUNT)) + "%";
    }
    boolean isTime = row.spec().kind() == StatKind.TIME_VAL;
    StringJoiner text = new StringJoiner(", ");
    row.distribution()
        .forEach((name, value) -> text.add(name + " " + Numbers.format(value, isTime)));
    return text + (row.isEstimate(Measure.TIME) ? " (sampled)" : "");
  }
}
