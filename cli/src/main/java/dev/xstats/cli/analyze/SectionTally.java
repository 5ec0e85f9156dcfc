package dev.xstats.cli.analyze;

import dev.xstats.cli.model.TraceSection;
import dev.xstats.cli.model.Unit;
import java.util.HashMap;
import java.util.Map;

/** Accumulates the rows of one table of the trace report. */
final class SectionTally {

  private final Unit unit;
  private final RowBudget budget;
  private final Map<RowKey, RowTally> rows = new HashMap<>();

  SectionTally(Unit unit, RowBudget budget) {
    budget.take();

    this.unit = unit;
    this.budget = budget;
  }

  RowTally row(RowKey key) {
    RowTally row = rows.get(key);
    if (row == null) {
      budget.take();
      row = new RowTally();
      rows.put(key, row);
    }
    return row;
  }

  TraceSection toSection(String title, TraceQuery query, GasnetThreads threads) {
    return new TraceSection(
        title,
        unit,
        rows.entrySet().stream()
            .map(row -> row.getValue().toRow(row.getKey(), threads, query.byThread()))
            .sorted(SortKey.order(query.sort()))
            .toList());
  }
}
