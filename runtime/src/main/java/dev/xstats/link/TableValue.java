package dev.xstats.link;

import dev.xstats.StatValue;
import dev.xstats.model.RowOptions;
import dev.xstats.model.RowValue;
import dev.xstats.output.FigureLines;
import org.jspecify.annotations.Nullable;

/** A row's figures, as a table or an instance gives them to the program. */
final class TableValue extends RowValue implements StatValue {
  private TableValue(RowValue value) {
    super(value);
  }

  /** Returns the interface, so that verifying the caller does not load this class. */
  static StatValue wrap(RowValue value) {
    return new TableValue(value);
  }

  @Override
  public StatValue by(@Nullable Enum<?> constant) {
    return wrap(partOf(constant));
  }

  @Override
  public StatValue failed(boolean failed) {
    return wrap(partWith(failed ? RowOptions.FAILED : RowOptions.OK));
  }

  @Override
  public String toString() {
    return FigureLines.describe(this);
  }
}
