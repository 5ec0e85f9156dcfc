package dev.xstats.cli.analyze;

import dev.xstats.cli.model.CallFigures;
import java.util.Comparator;

/** An order of rows: by one figure, largest first unless reversed. */
public record FunctionOrder(Column column, boolean smallestFirst)
    implements Comparator<FunctionRow> {
  /** A figure to sort by. */
  public enum Column {
    INCLUSIVE,
    EXCLUSIVE,
    CALLS,
    CHILD_CALLS,
    EXCLUSIVE_PER_CALL,
    INCLUSIVE_PER_CALL,
    DEVIATION
  }

  public FunctionOrder by(Column other) {
    return new FunctionOrder(other, smallestFirst);
  }

  @Override
  public int compare(FunctionRow one, FunctionRow other) {
    // Adding 0 makes -0 tie with 0.
    int ascending = Double.compare(valueOf(one) + 0.0, valueOf(other) + 0.0);
    return smallestFirst ? ascending : -ascending;
  }

  private double valueOf(FunctionRow row) {
    CallFigures figures = row.figures();
    return switch (column) {
      case INCLUSIVE -> figures.inclusive();
      case EXCLUSIVE -> figures.exclusive();
      case CALLS -> figures.calls();
      case CHILD_CALLS -> figures.childCalls();
      case EXCLUSIVE_PER_CALL -> perCall(figures.exclusive(), figures);
      case INCLUSIVE_PER_CALL -> perCall(figures.inclusive(), figures);
      case DEVIATION -> row.deviation();
    };
  }

  private static double perCall(double total, CallFigures figures) {
    return figures.calls() == 0 ? Double.NEGATIVE_INFINITY : total / figures.calls();
  }
}
