package dev.xstats.cli.read;

import static java.util.Objects.requireNonNullElse;

import dev.xstats.cli.model.InstanceName;
import dev.xstats.cli.model.RankReport;
import dev.xstats.model.Coverage;
import dev.xstats.model.RowOptions;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import dev.xstats.model.TableSpec;
import dev.xstats.model.TotalSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads the tables of a JSON report. */
final class ReportTables {
  private final List<RowSpec> specs = new ArrayList<>();
  private final Map<String, Integer> placeOfRow = new HashMap<>();

  private ReportTables() {}

  /**
   * Reads the array of tables. Copies of one from further class loaders are named {@code Net#2},
   * and so on.
   */
  static List<RankReport.Table> read(Json tables) {
    Map<String, Integer> copies = new HashMap<>();
    List<RankReport.Table> read = new ArrayList<>();
    for (Json table : tables.elements()) {
      String name = table.get("name").text();
      int copy = copies.merge(name, 1, Integer::sum);
      read.add(new ReportTables().table(copy == 1 ? name : name + "#" + copy, table));
    }
    return read;
  }

  private RankReport.Table table(String name, Json table) {
    List<RankReport.Row> rows = new ArrayList<>();
    for (Json row : table.get("rows").elements()) {
      rows.add(row(row));
    }
    Map<Character, String> categories = new HashMap<>();
    table
        .get("categories")
        .members()
        .forEach((key, value) -> categories.put(letter(key, value), value.text()));
    List<TotalSpec> totals =
        table.get("totals").elements().stream().map(ReportTables::total).toList();
    return new RankReport.Table(
        new TableSpec(name, specs, totals, categories), rows, instances(table.get("instances")));
  }

  private RankReport.Row row(Json row) {
    Json percentiles = row.find("percentiles");
    Json sampleEvery = row.find("sampleEvery");
    // Labels are read with the figures, and masks decide nothing about a declaration.
    RowSpec spec =
        new RowSpec(
            row.get("name").text(),
            row.get("kind").constantOf(StatKind.values()),
            category(row),
            row.get("description").text(),
            true,
            false,
            new RowOptions(
                requireNonNullElse(row.findText("unit"), ""),
                percentiles != null && percentiles.isTrue(),
                sampleEvery == null ? 1 : sampleEvery.positiveInt(),
                requireNonNullElse(row.findText("by"), ""),
                List.of()));
    if (placeOfRow.put(spec.name(), specs.size()) != null) {
      throw ReportFigures.repeated("row", row);
    }
    specs.add(spec);
    Coverage coverage = row.get("coverage").constantOf(Coverage.values());
    boolean hasFigures = coverage.isCounted() || row.find("count") != null;
    return new RankReport.Row(coverage, hasFigures ? ReportFigures.read(row, spec) : null);
  }

  private static TotalSpec total(Json total) {
    return new TotalSpec(
        category(total),
        total.get("kind").constantOf(StatKind.values()),
        total.get("label").text(),
        requireNonNullElse(total.findText("rate"), ""));
  }

  private static char category(Json owner) {
    return letter(owner.get("category").text(), owner.get("category"));
  }

  private static char letter(String text, Json place) {
    if (text.length() != 1 || text.charAt(0) < 'A' || text.charAt(0) > 'Z') {
      throw place.bad("a category is a letter from A to Z, not " + Json.quote(text));
    }
    return text.charAt(0);
  }

  private List<RankReport.Instance> instances(Json instances) {
    List<RankReport.Instance> read = new ArrayList<>();
    Set<InstanceName> names = new HashSet<>();
    for (Json instance : instances.elements()) {
      SortedMap<String, String> tags = new TreeMap<>();
      instance.get("tags").members().forEach((key, value) -> tags.put(key, value.text()));
      InstanceName name = new InstanceName(instance.get("name").text(), tags);
      if (!names.add(name)) {
        throw ReportFigures.repeated("instance", instance);
      }
      read.add(new RankReport.Instance(name, instanceRows(instance.get("rows"))));
    }
    return read;
  }

  private Map<Integer, RankReport.Values> instanceRows(Json rows) {
    Map<Integer, RankReport.Values> read = new HashMap<>();
    for (Json row : rows.elements()) {
      Integer place = placeOfRow.get(row.get("name").text());
      if (place == null) {
        throw row.get("name").expected("a row of this table");
      }
      if (read.put(place, ReportFigures.read(row, specs.get(place))) != null) {
        throw ReportFigures.repeated("row", row);
      }
    }
    return read;
  }
}
