package dev.xstats.cli.analyze;

import dev.xstats.cli.model.CallFigures;
import dev.xstats.cli.model.ProfileFunction;

/** One function's figures over the files that have it. In any other file they are all 0. */
final class FunctionTally {
  private final ProfileFunction function;
  private int files = 1;
  private CallFigures total;
  private CallFigures min;
  private CallFigures max;
  private double minDeviation;
  private double maxDeviation;

  FunctionTally(ProfileFunction function, CallFigures first) {
    this.function = function;
    total = first;
    min = first;
    max = first;
    minDeviation = first.deviation();
    maxDeviation = minDeviation;
  }

  void add(CallFigures figures) {
    files++;
    total = total.plus(figures);
    min = min.min(figures);
    max = max.max(figures);
    double deviation = figures.deviation();
    minDeviation = Math.min(minDeviation, deviation);
    maxDeviation = Math.max(maxDeviation, deviation);
  }

  /**
   * The row of totals. Its deviation is that of all calls together, where pprof adds up the
   * threads' deviations.
   */
  FunctionRow total(int index) {
    return new FunctionRow(index, function, total, total.deviation());
  }

  FunctionRow min(int index, int allFiles) {
    return files == allFiles
        ? new FunctionRow(index, function, min, minDeviation)
        : new FunctionRow(index, function, min.min(CallFigures.ZERO), 0);
  }

  FunctionRow max(int index, int allFiles) {
    return new FunctionRow(
        index, function, files == allFiles ? max : max.max(CallFigures.ZERO), maxDeviation);
  }
}
