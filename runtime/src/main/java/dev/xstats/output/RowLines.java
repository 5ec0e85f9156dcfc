package dev.xstats.output;

import dev.xstats.model.LabelReading;
import dev.xstats.model.Reading;
import dev.xstats.model.RowReading;
import java.util.ArrayList;
import java.util.List;

/** The summary lines of a row and of its labels, without their prefix. */
final class RowLines {
  private RowLines() {}

  /** Every line. */
  static List<String> of(RowReading row) {
    return lines(row, true);
  }

  /** Only the lines with something to show, as there may be thousands of instances. */
  static List<String> ofInstance(RowReading row) {
    return isBlank(row.period()) && !row.stale() ? List.of() : lines(row, false);
  }

  private static List<String> lines(RowReading row, boolean withBlanks) {
    List<String> lines = new ArrayList<>();
    lines.add(
        FigureLines.row(row.spec(), row.period())
            + (row.stale() ? "  (a callback gave no answer)" : ""));
    for (LabelReading part : row.labels()) {
      if (withBlanks || !isBlank(part.period())) {
        lines.add(FigureLines.part(row.spec(), part.label(), part.period()));
      }
    }
    return lines;
  }

  static boolean isBlank(Reading reading) {
    return reading.count() == 0 && reading.current() == 0 && reading.max() == 0;
  }
}
