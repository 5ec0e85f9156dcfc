package dev.xstats.cli.analyze;

import dev.xstats.cli.model.CallFigures;
import dev.xstats.cli.model.ProfileFunction;
import java.util.List;

/**
 * A row of a report on a profile.
 *
 * @param index the function's place among those of all files, or {@link #NO_INDEX}
 * @param deviation the standard deviation of the figures, except in a row of extremes or of other
 *     rows
 */
public record FunctionRow(
    int index, ProfileFunction function, CallFigures figures, double deviation) {
  static final int NO_INDEX = -1;

  /** Makes a row with no index, for one that pprof's tables do not have. */
  static FunctionRow unlisted(String name, CallFigures figures) {
    // For one call the formula gives only its rounding error, which pprof's own rows show.
    return unlisted(name, figures, figures.calls() == 1 ? 0 : figures.deviation());
  }

  private static FunctionRow unlisted(String name, CallFigures figures, double deviation) {
    return new FunctionRow(
        NO_INDEX, new ProfileFunction(name, "", ProfileFunction.NO_SLOT), figures, deviation);
  }

  /** The row for what a limit leaves out. As in pprof, every column is a plain sum. */
  static FunctionRow others(List<FunctionRow> rows) {
    CallFigures figures = CallFigures.ZERO;
    double deviation = 0;
    for (FunctionRow row : rows) {
      figures = figures.plus(row.figures);
      deviation += row.deviation;
    }
    return unlisted("-others-", figures, deviation);
  }

  public String name() {
    return function.name();
  }
}
