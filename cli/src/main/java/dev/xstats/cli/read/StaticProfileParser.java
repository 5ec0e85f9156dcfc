package dev.xstats.cli.read;

import dev.xstats.cli.model.CallFigures;
import dev.xstats.cli.model.DataAccesses;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.ProfileFunction;
import dev.xstats.cli.model.ProfileKind;
import dev.xstats.cli.model.StaticTables;
import dev.xstats.cli.model.ThreadProfile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses the profiles of pC++ and HPC++, whose names are in tables beside them. */
final class StaticProfileParser {
  private final ProfileLines lines;
  private final Notices notices;
  private final Map<String, StaticTables> tablesByPrefix = new HashMap<>();

  StaticProfileParser(ProfileLines lines, Notices notices) {
    this.lines = lines;
    this.notices = notices;
  }

  /** The table with that extension, packed or not, if there is one. */
  static @Nullable InputFile tableFile(String prefix, String extension) {
    return Stream.of("", ".gz")
        .map(packing -> Path.of(prefix + "." + extension + packing))
        .filter(Files::isRegularFile)
        .map(InputFile::new)
        .findFirst()
        .orElse(null);
  }

  /** Parses the rest of a static profile, after the count that is all of its first line. */
  ThreadProfile parse(ProfileFile file, long count) {
    StaticTables tables = tablesByPrefix.computeIfAbsent(file.prefix(), this::readTables);
    int known = tables.functions().size();
    if (count != known) {
      throw lines.failure("has " + count + " functions, but the .ftab file has " + known);
    }
    List<ThreadProfile.Row> rows = new ArrayList<>();
    for (StaticTables.Entry entry : tables.functions()) {
      lines.require("functions", rows.size(), count);
      double calls = lines.amount("the number of calls");
      double exclusive = lines.number("the exclusive time");
      double inclusive = lines.number("the inclusive time");
      lines.endOfLine();
      rows.add(
          new ThreadProfile.Row(
              new ProfileFunction(entry.name(), "", rows.size()),
              new CallFigures(calls, 0, exclusive, inclusive, 0, 0)));
    }
    return new ThreadProfile(
        file.thread(), ProfileKind.ofStatic(tables), Map.of(), rows, null, accesses());
  }

  private DataAccesses accesses() {
    String what = "'N coll' or 'N aggregates'";
    lines.require(what);
    int from = lines.cursor().at();
    long count = lines.count(what);
    boolean areCollections = lines.skipWord("coll");
    if (!areCollections && !lines.skipWord("aggregates")) {
      throw lines.expectedAt(from, what);
    }
    lines.endOfLine();
    DataAccessParser parser = new DataAccessParser(lines);
    return areCollections ? parser.collections(count) : parser.aggregates(count);
  }

  private StaticTables readTables(String prefix) {
    InputFile functions = tableFile(prefix, "ftab");
    if (functions == null) {
      throw lines.failure(
          "a count alone begins a static profile, but there is no " + prefix + ".ftab");
    }
    ProfileLines table = new ProfileLines();
    InputFile events = tableFile(prefix, "ctab");
    Map<Integer, String> eventNames =
        events == null ? Map.of() : table.parse(events, bytes -> {}, notices, () -> events(table));
    return table.parse(functions, bytes -> {}, notices, () -> functions(table, eventNames));
  }

  private static StaticTables functions(ProfileLines table, Map<Integer, String> eventNames) {
    table.require("the dependency file's name");
    String dependencyFile = table.rest();
    return new StaticTables(dependencyFile, entries(table, "functions"), eventNames);
  }

  private static Map<Integer, String> events(ProfileLines table) {
    Map<Integer, String> names = new HashMap<>();
    entries(table, "events").forEach(entry -> names.put(entry.tag(), entry.name()));
    return names;
  }

  private static List<StaticTables.Entry> entries(ProfileLines table, String plural) {
    String what = "the number of " + plural;
    table.require(what);
    long count = table.count(what);
    table.endOfLine();
    List<StaticTables.Entry> entries = new ArrayList<>();
    while (entries.size() < count) {
      table.require(plural, entries.size(), count);
      int tag = table.id("a number and a name");
      // A negative number marks a place that is not in use.
      if (tag >= 0 && !table.hasField()) {
        throw table.expected("a name");
      }
      entries.add(new StaticTables.Entry(tag, table.rest()));
    }
    return entries;
  }
}
