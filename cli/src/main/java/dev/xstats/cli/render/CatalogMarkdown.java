package dev.xstats.cli.render;

import dev.xstats.cli.model.CatalogTable;
import dev.xstats.cli.model.RowSummary;
import dev.xstats.model.RowOptions;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import dev.xstats.model.TableSpec;
import dev.xstats.model.TotalSpec;
import dev.xstats.text.Escapes;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Writes a catalogue as Markdown, with a heading and a table for each table. */
public final class CatalogMarkdown {
  /**
   * The characters that Markdown takes for markup. An underscore inside a word is none, and most
   * row names have one.
   */
  private static final Pattern MARKUP =
      Pattern.compile("[\\\\`*\\[\\]<>|&~#$]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})");

  private CatalogMarkdown() {}

  public static void write(List<CatalogTable> tables, Writer out) throws IOException {
    String gap = "";
    for (CatalogTable table : tables) {
      TableSpec spec = table.spec();
      out.write(gap + "## " + asText(spec.name()) + "\n\n");
      out.write(table.hasInstances() ? "This table has instances.\n\n" : "");
      out.write(
          line("row", "kind", "category", "description", "notes") + "|---|---|---|---|---|\n");
      for (RowSpec row : spec.rows()) {
        out.write(
            line(
                row.name(),
                kind(row.kind()),
                category(spec, row.category()),
                row.description(),
                notes(row, table.summaries().getOrDefault(row.name(), ""))));
      }
      for (TotalSpec total : spec.totals()) {
        out.write(
            line(
                RowSummary.TOTAL + total.label(),
                kind(total.kind()),
                category(spec, total.category()),
                total.rate(),
                ""));
      }
      gap = "\n";
    }
  }

  private static String line(String... cells) {
    StringJoiner line = new StringJoiner(" | ", "| ", " |\n");
    for (String cell : cells) {
      line.add(asText(cell));
    }
    return line.toString();
  }

  private static String asText(String text) {
    return MARKUP.matcher(Escapes.oneLine(text)).replaceAll("\\\\$0");
  }

  private static String kind(StatKind kind) {
    return switch (kind) {
      case COUNTER -> "counter";
      case INT_VAL -> "value";
      case TIME_VAL -> "time";
      case GAUGE -> "gauge";
    };
  }

  private static String category(TableSpec table, char letter) {
    String name = table.categoryNames().get(letter);
    return name == null ? String.valueOf(letter) : letter + " (" + name + ")";
  }

  private static String notes(RowSpec row, String summary) {
    RowOptions options = row.options();
    StringJoiner notes = new StringJoiner("; ");
    if (!options.unit().isEmpty()) {
      notes.add("in " + options.unit());
    }
    if (options.percentiles()) {
      notes.add("percentiles");
    }
    if (options.isSampled()) {
      notes.add("times 1 call in " + options.sampleEvery());
    }
    if (options.isLabelled()) {
      notes.add("by " + options.by() + ": " + String.join(", ", options.labels()));
    }
    if (!row.compiledIn()) {
      notes.add("compiled out");
    }
    return (summary + " " + notes).strip();
  }
}
