package dev.xstats.output;

import dev.xstats.text.Columns;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * One table of a task profiler, and its two styles. An empty cell is a figure that is not known.
 *
 * @param sharedFrom the first of the columns whose cells, in each row, have one scale
 */
public record TaskTable(List<String> headings, int sharedFrom, List<Row> rows) {
  /** A label, and a cell for each heading. */
  public record Row(String label, List<OptionalDouble> cells) {}

  /** The lines for a spreadsheet. */
  public List<String> asCsv() {
    List<String> lines = new ArrayList<>();
    lines.add(", " + String.join(", ", headings));
    for (Row row : rows) {
      StringBuilder line = new StringBuilder(row.label());
      for (OptionalDouble cell : row.cells()) {
        line.append(", ").append(cell.isPresent() ? FancyNumbers.csv(cell.getAsDouble()) : "");
      }
      lines.add(line.toString());
    }
    return lines;
  }

  /** The lines for people. */
  public List<String> asFancy() {
    List<List<String>> grid = new ArrayList<>();
    grid.add(new ArrayList<>(headings));
    grid.get(0).add(0, "");
    rows.forEach(row -> grid.add(fancyTexts(row)));
    int[] widths = new int[headings.size() + 1];
    for (List<String> texts : grid) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], texts.get(i).length());
      }
    }
    List<String> lines = new ArrayList<>();
    for (List<String> texts : grid) {
      StringBuilder line = new StringBuilder(Columns.left(texts.get(0), widths[0]));
      for (int i = 1; i < widths.length; i++) {
        line.append("  ").append(Columns.right(texts.get(i), widths[i]));
      }
      lines.add(line.toString());
    }
    return lines;
  }

  private List<String> fancyTexts(Row row) {
    int shared =
        row.cells().stream()
            .skip(sharedFrom)
            .mapToInt(cell -> FancyNumbers.digitOf(cell.orElse(0)))
            .max()
            .orElse(0);
    List<String> texts = new ArrayList<>(List.of(row.label()));
    for (int i = 0; i < row.cells().size(); i++) {
      OptionalDouble cell = row.cells().get(i);
      double value = cell.orElse(0);
      int digit = i < sharedFrom ? FancyNumbers.digitOf(value) : shared;
      texts.add(cell.isPresent() ? FancyNumbers.fancy(value, digit) : "-");
    }
    return texts;
  }
}
