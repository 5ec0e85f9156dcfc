package dev.xstats.cli.render;

import dev.xstats.cli.model.InstanceName;
import dev.xstats.cli.model.JobSummary;
import dev.xstats.cli.model.Measure;
import dev.xstats.cli.model.RowSummary;
import dev.xstats.cli.model.Spread;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a job's summary as CSV, with a record for each figure of each row. */
public final class SummaryCsv {
  private static final List<String> HEADINGS =
      Stream.concat(
              Stream.of(
                  ("table,instance,tags,row,label,kind,category,description,coverage,figure,unit,"
                          + "estimate,ranks,total,min,mean,max,max_rank,imbalance_percent")
                      .split(",")),
              RowSummary.DISTRIBUTION.stream().map(name -> "each_" + name))
          .toList();

  /** What spreadsheets take for the start of a formula, in ASCII and in full width. */
  private static final Pattern FORMULA = Pattern.compile("(?U)[\\t\\r\\n]|\\s*[-=+@－＝＋＠]");

  private SummaryCsv() {}

  public static void write(JobSummary job, Writer out) throws IOException {
    out.write(String.join(",", HEADINGS) + "\n");
    for (JobSummary.Section section : job.sections()) {
      for (RowSummary row : section.rows()) {
        for (Measure measure : Measure.of(row.spec().kind())) {
          out.write(
              cells(section, row, measure).stream()
                  .map(SummaryCsv::format)
                  .collect(Collectors.joining(",", "", "\n")));
        }
      }
    }
  }

  private static List<@Nullable Object> cells(
      JobSummary.Section section, RowSummary row, Measure measure) {
    InstanceName instance = section.instance();
    List<@Nullable Object> cells = new ArrayList<>();
    Stream.of(
            section.table(),
            instance == null ? "" : instance.name(),
            instance == null ? "" : instance.tagText(),
            row.spec().name(),
            row.label(),
            row.spec().kind().name().toLowerCase(Locale.ROOT),
            String.valueOf(row.spec().category()),
            row.spec().description(),
            row.coverage().name().toLowerCase(Locale.ROOT),
            measure.toString(),
            measure == Measure.TIME ? "ns" : row.unit(measure),
            row.isEstimate(measure) ? "yes" : "no")
        .forEach(cells::add);
    Spread spread = row.spreads().get(measure);
    if (spread != null) {
      Collections.addAll(
          cells,
          spread.ranks(),
          row.total(measure),
          spread.min(),
          spread.mean(),
          spread.max(),
          spread.highestRank(),
          spread.imbalance());
      if (measure != Measure.COUNT) {
        Map<String, BigDecimal> distribution = row.distribution();
        RowSummary.DISTRIBUTION.forEach(name -> cells.add(distribution.get(name)));
      }
    }
    cells.addAll(Collections.nCopies(HEADINGS.size() - cells.size(), null));
    return cells;
  }

  /**
   * Formats a cell. Text is always quoted, so that a semicolon in it starts no cell where that is
   * the separator.
   */
  private static String format(@Nullable Object cell) {
    if (cell instanceof String text && !text.isEmpty()) {
      return (FORMULA.matcher(text).lookingAt() ? "\"'" : "\"") + text.replace("\"", "\"\"") + '"';
    }
    return cell instanceof BigDecimal number ? Numbers.plain(number) : Objects.toString(cell, "");
  }
}
