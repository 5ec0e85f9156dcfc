package dev.xstats.facade;

import dev.xstats.StatValue;
import dev.xstats.model.Amount;
import dev.xstats.model.Coverage;
import dev.xstats.model.LabelReading;
import dev.xstats.model.Reading;
import dev.xstats.model.RowOptions;
import dev.xstats.model.RowReading;
import dev.xstats.model.RowSpec;
import dev.xstats.output.FigureLines;
import dev.xstats.stats.LiveTable;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A reading as users see it.
 *
 * @param label empty unless this is one part of a labelled row
 * @param parts by label, if this is the whole of such a row
 */
record ValueView(
    RowSpec spec, String label, Reading reading, Coverage coverage, Map<String, Reading> parts)
    implements StatValue {
  static ValueView of(RowReading row) {
    Map<String, Reading> parts = new LinkedHashMap<>();
    for (LabelReading part : row.labels()) {
      parts.put(part.label(), part.period());
    }
    return new ValueView(row.spec(), "", row.period(), row.coverage(), parts);
  }

  /** Returns the interface, so that verifying the caller loads neither type. */
  static StatValue read(LiveTable table, int row) {
    table.ask(row);
    return of(table.read(row));
  }

  ValueView plus(ValueView other) {
    Map<String, Reading> both = new LinkedHashMap<>(parts);
    other.parts.forEach((name, part) -> both.merge(name, part, Reading::plus));
    return new ValueView(
        spec, label, reading.plus(other.reading), coverage.plus(other.coverage), both);
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // Probes go by it too.
  public StatValue by(@Nullable Enum<?> constant) {
    String by = spec.options().by();
    if (parts.isEmpty()) {
      throw new IllegalStateException(
          spec.name() + (label.isEmpty() ? " is not declared with by" : " is already one part"));
    }
    if (constant != null && !constant.getDeclaringClass().getSimpleName().equals(by)) {
      throw new IllegalArgumentException(
          spec.name() + " is split by " + by + ", not " + constant.getDeclaringClass().getName());
    }
    String name =
        constant == null ? RowOptions.OTHER_LABEL : spec.options().label(constant.ordinal());
    Reading none = Reading.withoutExtremes(spec.kind(), Amount.ZERO);
    return new ValueView(spec, name, parts.getOrDefault(name, none), coverage, Map.of());
  }

  @Override
  public long percentile(double percent) {
    if (!spec.options().percentiles()) {
      throw new IllegalStateException(spec.name() + " is not declared with percentiles = true");
    }
    return reading.percentile(percent);
  }

  @Override
  public long current() {
    return reading.current();
  }

  @Override
  public boolean estimated() {
    return reading.isEstimate();
  }

  @Override
  public long count() {
    return reading.count();
  }

  @Override
  public long sum() {
    return reading.sum();
  }

  @Override
  public long min() {
    return reading.min();
  }

  @Override
  public long max() {
    return reading.max();
  }

  @Override
  public double mean() {
    return reading.mean();
  }

  @Override
  public boolean hasMinMax() {
    return reading.hasExtremes();
  }

  @Override
  public boolean saturated() {
    return reading.saturated();
  }

  @Override
  public boolean collected() {
    return coverage.isCounted();
  }

  @Override
  public boolean complete() {
    return coverage == Coverage.FULL;
  }

  @Override
  public String toString() {
    String line =
        label.isEmpty() ? FigureLines.row(spec, reading) : FigureLines.part(spec, label, reading);
    return switch (coverage) {
      case FULL -> line.strip();
      case PARTIAL -> line.strip() + "  (counted for part of the time)";
      case MASKED_OFF -> spec.name() + ": masked off";
      case COMPILED_OUT -> spec.name() + ": compiled out";
      case NOT_WOVEN -> spec.name() + ": not woven";
    };
  }
}
