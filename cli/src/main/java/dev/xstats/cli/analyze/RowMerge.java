package dev.xstats.cli.analyze;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Measure;
import dev.xstats.cli.model.RankReport;
import dev.xstats.cli.model.RowSummary;
import dev.xstats.cli.model.Spread;
import dev.xstats.model.Amount;
import dev.xstats.model.Coverage;
import dev.xstats.model.Reading;
import dev.xstats.model.RowSpec;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Adds up a row, and each of its labels, over the ranks that have figures for it. */
final class RowMerge {
  private final RowSpec spec;
  private final RowBudget budget;
  private final Map<Measure, Spread> spreads = new EnumMap<>(Measure.class);
  private final Map<String, RowMerge> labels = new LinkedHashMap<>();
  private Reading merged;

  RowMerge(RowSpec spec, RowBudget budget) {
    budget.take();
    this.spec = spec;
    this.budget = budget;
    this.merged = Reading.withoutExtremes(spec.kind(), Amount.ZERO);
  }

  void add(int rank, RankReport.Values values) {
    add(rank, values.total());
    values
        .labels()
        .forEach(
            (label, reading) ->
                labels
                    .computeIfAbsent(label, key -> new RowMerge(spec, budget))
                    .add(rank, reading));
  }

  private void add(int rank, Reading reading) {
    merged = merged.plus(reading);
    if (merged.count() < 0) {
      throw new BadInputException(spec.name() + " has more than 2^63 events over the ranks");
    }
    for (Measure measure : Measure.of(spec.kind())) {
      spreads.merge(measure, Spread.of(rank, measure.in(reading)), Spread::plus);
    }
  }

  /**
   * The row, followed by its labels.
   *
   * @param ranks how many ranks counted it; those that gave no figures recorded nothing
   */
  List<RowSummary> finish(int ranks, Coverage coverage, String rate) {
    List<RowSummary> rows = new ArrayList<>();
    rows.add(summary("", ranks, coverage, rate));
    labels.forEach((label, part) -> rows.add(part.summary(label, ranks, coverage, rate)));
    return rows;
  }

  private RowSummary summary(String label, int ranks, Coverage coverage, String rate) {
    spreads.replaceAll(
        (measure, spread) ->
            spread.ranks() < ranks ? spread.plus(Spread.ofZeros(ranks - spread.ranks())) : spread);
    return new RowSummary(spec, label, rate, coverage, merged, spreads);
  }
}
