package dev.xstats.cli.analyze;

import dev.xstats.cli.model.RankReport;
import dev.xstats.cli.model.RowSummary;
import dev.xstats.model.Coverage;
import dev.xstats.model.Reading;
import dev.xstats.model.RowOptions;
import dev.xstats.model.RowSpec;
import dev.xstats.model.TableSpec;
import dev.xstats.model.TotalSpec;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Works out a table's {@code @Total} lines as if they were rows. */
final class Totals {
  private final TableSpec table;

  /** For each total, the indexes of its rows. */
  private final List<int[]> members;

  Totals(TableSpec table) {
    this.table = table;
    this.members =
        table.totals().stream()
            .map(
                total ->
                    IntStream.range(0, table.rows().size())
                        .filter(place -> total.includes(table.rows().get(place)))
                        .toArray())
            .toList();
  }

  /**
   * Declares a total as a row. It has the description and unit that all its rows share, and is
   * sampled if any is.
   */
  RowSpec spec(int index) {
    TotalSpec total = table.totals().get(index);
    List<RowSpec> rows = IntStream.of(members.get(index)).mapToObj(table.rows()::get).toList();
    int sampleEvery = rows.stream().mapToInt(row -> row.options().sampleEvery()).max().orElse(1);
    return new RowSpec(
        RowSummary.TOTAL + total.label(),
        total.kind(),
        total.category(),
        shared(rows, RowSpec::description),
        true,
        false,
        new RowOptions(
            shared(rows, row -> row.options().unit()), false, sampleEvery, "", List.of()));
  }

  private static String shared(List<RowSpec> rows, Function<RowSpec, String> text) {
    List<String> texts = rows.stream().map(text).distinct().toList();
    return texts.size() == 1 ? texts.get(0) : "";
  }

  /** One rank's figures for a total. */
  RankReport.Row of(int index, RankReport.Table reported) {
    List<RankReport.Row> rows =
        IntStream.of(members.get(index)).mapToObj(reported.rows()::get).toList();
    return new RankReport.Row(
        rows.stream()
            .map(RankReport.Row::coverage)
            .reduce(Coverage::plus)
            .orElse(Coverage.COMPILED_OUT),
        rows.stream()
            .map(RankReport.Row::values)
            .filter(Objects::nonNull)
            .map(values -> scaledUp(values.total()))
            .reduce(Reading::plus)
            .map(sum -> new RankReport.Values(sum, Map.of()))
            .orElse(null));
  }

  /**
   * Turns a sample into an estimate, since samples that were taken at different rates cannot be
   * added.
   */
  private static Reading scaledUp(Reading reading) {
    return reading.timed() == 0
        ? reading
        : new Reading(reading.kind(), reading.estimate(), reading.lowest(), reading.highest());
  }
}
