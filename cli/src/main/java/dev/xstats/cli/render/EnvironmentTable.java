package dev.xstats.cli.render;

import dev.xstats.cli.model.EnvironmentLine;
import dev.xstats.text.Escapes;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;

/** Writes the environment report in the layout of MPICH over PAMI. */
public final class EnvironmentTable {
  private static final String END =
      "--------------------End of MPI Environment Report-------------------------\n";

  private EnvironmentTable() {}

  public static void write(List<EnvironmentLine> lines, Writer out) throws IOException {
    for (EnvironmentLine line : lines) {
      out.write(
          String.format(
              Locale.ROOT,
              "Task %c%4d-%4d:%s %s\n",
              line.differs() ? '*' : ' ',
              line.ranks().first(),
              line.ranks().last(),
              Escapes.oneLine(line.label().endsWith(":") ? line.label() : line.label() + ":"),
              Escapes.oneLine(line.value())));
    }
    out.write(END);
  }
}
