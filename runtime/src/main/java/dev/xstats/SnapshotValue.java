package dev.xstats;

import dev.xstats.model.RowOptions;
import dev.xstats.model.RowValue;
import dev.xstats.output.FigureLines;
import org.jspecify.annotations.Nullable;

/** A row's figures, as a snapshot gives them to the program. */
final class SnapshotValue extends RowValue implements StatValue {
  private SnapshotValue(RowValue value) {
    super(value);
  }

  /** Returns the interface, so that verifying the caller does not load this class. */
  static StatValue wrap(RowValue value) {
    return new SnapshotValue(value);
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
