package dev.xstats.stats;

import dev.xstats.model.LabelReading;
import dev.xstats.model.Reading;
import dev.xstats.model.RowOptions;
import dev.xstats.model.RowReading;
import dev.xstats.model.RowSpec;
import dev.xstats.model.Sampling;
import dev.xstats.model.Switches;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Turns the tallies of a table or of an instance into readings, with its gauges and the baseline
 * that a reset moves. Only its {@link LiveTable} uses it, under its lock.
 */
final class RowReader {
  private final Layout layout;

  /** By row. */
  final Map<Integer, Gauge> gauges;

  @Nullable Tallies baseline;

  RowReader(Layout layout, Map<Integer, Gauge> gauges) {
    this.layout = layout;
    this.gauges = gauges;
  }

  List<RowReading> rows(Tallies now, IntFunction<Switches> switchesOfRow) {
    List<RowReading> rows = new ArrayList<>();
    for (int row = 0; row < layout.spec.rows().size(); row++) {
      rows.add(row(row, now, switchesOfRow.apply(row)));
    }
    return List.copyOf(rows);
  }

  RowReading row(int row, Tallies now, Switches switches) {
    RowSpec spec = layout.spec.rows().get(row);
    Gauge gauge = gauges.get(row);
    if (gauge != null) {
      return gaugeRow(spec, gauge.read(), switches);
    }
    if (layout.content(layout.column(row, 0)) == Layout.Content.NOTHING) {
      return RowReading.empty(spec, switches);
    }
    LabelReading total = part(row, 0, now);
    List<LabelReading> parts = new ArrayList<>(List.of(total));
    for (int index = 1; index < spec.options().parts(); index++) {
      LabelReading part = part(row, index, now);
      parts.add(part);
      total =
          new LabelReading(
              "", total.period().plus(part.period()), total.sinceStart().plus(part.sinceStart()));
    }
    boolean otherUsed = parts.get(parts.size() - 1).sinceStart().count() > 0;
    return new RowReading(
        spec, total.period(), total.sinceStart(), switches, labels(spec, parts, otherUsed), false);
  }

  private LabelReading part(int row, int part, Tallies now) {
    int column = layout.column(row, part);
    Reading sinceStart = sinceStart(row, part, now);
    Reading period =
        baseline == null ? sinceStart : sinceStart.minus(sinceStart(row, part, baseline));
    return new LabelReading(
        layout.spec.rows().get(row).options().label(part),
        period.withExtremes(now.min(column), now.max(column)),
        sinceStart);
  }

  private Reading sinceStart(int row, int part, Tallies tallies) {
    RowSpec spec = layout.spec.rows().get(row);
    int column = layout.column(row, part);
    return new Reading(
        spec.kind(),
        tallies.amount(column),
        Long.MAX_VALUE,
        Long.MIN_VALUE,
        tallies.histogram(column),
        spec.options().isSampled()
            ? new Sampling(
                tallies.amount(layout.untimedColumn(row, part)).sum(),
                tallies.amount(layout.drawnColumn(row, part)))
            : Sampling.NONE);
  }

  private static RowReading gaugeRow(RowSpec spec, Gauge.Levels levels, Switches switches) {
    RowOptions options = spec.options();
    List<LabelReading> parts = new ArrayList<>();
    for (Reading level : levels.parts()) {
      parts.add(new LabelReading(options.label(parts.size()), level, level.withoutExtremes()));
    }
    Reading other = levels.parts().get(options.parts() - 1);
    return new RowReading(
        spec,
        levels.total(),
        levels.total().withoutExtremes(),
        switches,
        labels(spec, parts, other.current() != 0 || other.max() != 0),
        levels.stale());
  }

  private static List<LabelReading> labels(
      RowSpec spec, List<LabelReading> parts, boolean otherUsed) {
    if (!spec.options().isLabelled()) {
      return List.of();
    }
    return List.copyOf(otherUsed ? parts : parts.subList(0, parts.size() - 1));
  }
}
