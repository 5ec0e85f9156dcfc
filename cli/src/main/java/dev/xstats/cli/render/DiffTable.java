package dev.xstats.cli.render;

import dev.xstats.cli.model.Change;
import dev.xstats.text.Escapes;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the figures that differ between two runs, table by table. */
public final class DiffTable {
  private static final List<String> HEADINGS = List.of("ROW", "FIGURE", "OLD", "NEW", "CHANGE");

  private DiffTable() {}

  public static void write(List<Change> changes, Writer out) throws IOException {
    if (changes.isEmpty()) {
      out.write("No figure changed.\n");
    }
    Map<String, Grid> sections = new LinkedHashMap<>();
    for (Change change : changes) {
      sections
          .computeIfAbsent(change.section(), title -> new Grid(2, HEADINGS))
          .add(
              List.of(
                  change.row(),
                  change.figure(),
                  side(change.before(), change.isTime()),
                  side(change.after(), change.isTime()),
                  rise(change)),
              change.fails() ? "FAIL" : "");
    }
    String gap = "";
    for (Map.Entry<String, Grid> section : sections.entrySet()) {
      out.write(gap + Escapes.oneLine(section.getKey()) + "\n");
      section.getValue().write(out);
      gap = "\n";
    }
  }

  private static String side(Change.Side side, boolean isTime) {
    BigInteger value = side.value();
    if (value == null) {
      return side.remark();
    }
    return (side.isEstimate() ? "~" : "")
        + Numbers.format(value, isTime)
        + (side.remark().isEmpty() ? "" : " (" + side.remark() + ")");
  }

  private static String rise(Change change) {
    BigDecimal percent = change.percent();
    return percent == null ? "-" : (percent.signum() < 0 ? "" : "+") + percent + "%";
  }
}
