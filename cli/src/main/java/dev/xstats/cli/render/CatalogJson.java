package dev.xstats.cli.render;

import dev.xstats.cli.model.CatalogTable;
import dev.xstats.model.RowSpec;
import dev.xstats.output.JsonTables;
import dev.xstats.text.JsonWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Writes a catalogue as JSON, with the members that the JSON report has for declarations. */
public final class CatalogJson {
  private CatalogJson() {}

  public static void write(List<CatalogTable> tables, Writer out) throws IOException {
    JsonWriter json = new JsonWriter();
    JsonTables declarations = new JsonTables(json);
    json.block('{').name("format").value("xstats-catalog").name("version").value(1);
    json.name("tables").block('[');
    for (CatalogTable table : tables) {
      json.block('{');
      declarations.writeDeclaration(table.spec());
      json.name("hasInstances").value(table.hasInstances()).name("rows").block('[');
      for (RowSpec row : table.spec().rows()) {
        json.line('{');
        declarations.writeDeclaration(row);
        if (row.options().isLabelled()) {
          json.name("labels").line('[');
          row.options().labels().forEach(json::value);
          json.end();
        }
        String summary = table.summaries().get(row.name());
        if (summary != null) {
          json.name("summary").value(summary);
        }
        json.name("compiledIn").value(row.compiledIn()).end();
      }
      json.end().end();
    }
    out.write(json.end().end() + "\n");
  }
}
