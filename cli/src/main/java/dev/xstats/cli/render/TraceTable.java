package dev.xstats.cli.render;

import dev.xstats.cli.model.Figures;
import dev.xstats.cli.model.TraceEvent;
import dev.xstats.cli.model.TraceSection;
import dev.xstats.cli.model.Unit;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Writes a trace report in gasnet_trace's layout. A wide cell moves the rest of its row right. */
public final class TraceTable {
  // The trailing blanks are part of the format.
  private static final String HEADING =
      "SOURCE         LINE    TYPE        MSG:(min    max     avg     total)     CALLS  \n"
          + "=".repeat(79)
          + "    \t\n";
  private static final int SOURCE_WIDTH = 14;

  private final Writer out;
  private final boolean fullFileNames;

  public TraceTable(Writer out, boolean fullFileNames) {
    this.out = out;
    this.fullFileNames = fullFileNames;
  }

  public void write(List<TraceSection> sections) throws IOException {
    for (TraceSection section : sections) {
      out.write("\n" + section.title() + " REPORT:\n" + HEADING);
      if (section.rows().isEmpty()) {
        out.write("NONE\n");
      }
      for (TraceSection.Row row : section.rows()) {
        writeRow(row, section.unit());
      }
    }
  }

  private void writeRow(TraceSection.Row row, Unit unit) throws IOException {
    String file = row.position().file();
    if (fullFileNames) {
      out.write(file + "\n");
    }
    String type = row.peer() == TraceEvent.NO_PEER ? row.type() : row.type() + "@" + row.peer();
    String label =
        String.format(
            "%s %5s %10s", sourceCell(fullFileNames ? "" : file), row.position().line(), type);
    writeLine(label, row.figures(), unit, row.showsCalls() ? Quantities.calls(row.calls()) : "");
    for (TraceSection.ThreadRow thread : row.threads()) {
      Figures figures = thread.figures();
      writeLine("    Thread " + thread.label(), figures, unit, Long.toString(figures.count()));
    }
  }

  private void writeLine(String label, Figures figures, Unit unit, String calls)
      throws IOException {
    String line =
        String.format(
            "%-31s  %9s %9s %9s %9s %6s",
            label,
            Quantities.format(figures.min(), unit),
            Quantities.format(figures.max(), unit),
            Quantities.format(figures.average(), unit),
            Quantities.format(figures.total(), unit),
            calls);
    out.write(line.stripTrailing() + "\n");
  }

  private static String sourceCell(String file) {
    int spare = SOURCE_WIDTH - file.codePointCount(0, file.length());
    return spare >= 0
        ? file + " ".repeat(spare)
        : file.substring(file.offsetByCodePoints(0, -spare));
  }
}
