package dev.xstats.facade;

import dev.xstats.StatValue;
import dev.xstats.format.FigureLines;
import dev.xstats.model.Coverage;
import dev.xstats.model.Reading;
import dev.xstats.model.RowReading;
import dev.xstats.model.RowSpec;
import dev.xstats.stats.LiveTable;

/** A reading as users see it. */
record ValueView(RowSpec spec, Reading reading, Coverage coverage) implements StatValue {
  static ValueView of(RowReading row) {
    return new ValueView(row.spec(), row.period(), row.coverage());
  }

  /** Returns the interface, so that verifying the caller loads neither type. */
  static StatValue read(LiveTable table, int row) {
    return of(table.read(row));
  }

  ValueView plus(ValueView other) {
    return new ValueView(spec, reading.plus(other.reading), coverage.plus(other.coverage));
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
    return switch (coverage) {
      case FULL -> FigureLines.row(spec, reading).strip();
      case PARTIAL -> FigureLines.row(spec, reading).strip() + "  (counted for part of the time)";
      case MASKED_OFF -> spec.name() + ": masked off";
      case COMPILED_OUT -> spec.name() + ": compiled out";
      case NOT_WOVEN -> spec.name() + ": not woven";
    };
  }
}
