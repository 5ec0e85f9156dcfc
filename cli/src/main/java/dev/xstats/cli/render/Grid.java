package dev.xstats.cli.render;

import dev.xstats.text.Columns;
import dev.xstats.text.Escapes;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * Lines up cells under their headings: first names, to the left, and then figures, to the right.
 */
final class Grid {
  private record Line(List<String> cells, String tail) {}

  private final int names;
  private final int[] widths;
  private final List<Line> lines = new ArrayList<>();

  /** Makes a grid of which the first {@code names} columns hold names. */
  Grid(int names, List<String> headings) {
    this.names = names;
    this.widths = new int[headings.size()];
    add(headings, "");
  }

  /** Gives the text after the cells a heading. */
  void headTail(String heading) {
    lines.set(0, new Line(lines.get(0).cells(), heading));
  }

  /** Adds the first cells of a line, and text after them that widens no column. */
  void add(List<String> cells, String tail) {
    List<String> safe = cells.stream().map(Escapes::oneLine).toList();
    for (int i = 0; i < safe.size(); i++) {
      widths[i] = Math.max(widths[i], safe.get(i).length());
    }
    lines.add(new Line(safe, Escapes.oneLine(tail)));
  }

  void write(Writer out) throws IOException {
    for (Line line : lines) {
      StringJoiner text = new StringJoiner("  ");
      for (int i = 0; i < line.cells().size(); i++) {
        String cell = line.cells().get(i);
        text.add(i < names ? Columns.left(cell, widths[i]) : Columns.right(cell, widths[i]));
      }
      out.write(text.add(line.tail()).toString().stripTrailing() + "\n");
    }
  }
}
