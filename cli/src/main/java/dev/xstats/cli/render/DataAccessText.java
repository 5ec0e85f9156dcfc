package dev.xstats.cli.render;

import dev.xstats.cli.model.DataAccesses;
import dev.xstats.cli.model.DataAccesses.Aggregate;
import dev.xstats.cli.model.DataAccesses.Collection;
import dev.xstats.cli.model.DataAccesses.Variable;
import dev.xstats.cli.model.ProfileKind;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;

/** Writes the collections and aggregates of static profiles, in a report or in a dump. */
final class DataAccessText {
  private static final String RULE = "-".repeat(60) + "\n";

  private final Writer out;
  private final Map<Integer, String> eventNames;

  DataAccessText(Writer out, ProfileKind kind) {
    this.out = out;
    this.eventNames = kind.tables() == null ? Map.of() : kind.tables().eventNames();
  }

  void writeThread(DataAccesses accesses) throws IOException {
    if (!accesses.collections().isEmpty()) {
      out.write("\n   local    remote  collection\naccesses  accesses  num   name\n");
    }
    int number = 0;
    for (Collection collection : accesses.collections()) {
      out.write(count(collection.local(), 8) + "  " + count(collection.remote(), 8) + "  ");
      out.write(CFormat.whole(number++, 3) + "   " + collection.variable().name() + "\n");
    }
    for (Aggregate aggregate : accesses.aggregates()) {
      Variable variable = aggregate.variable();
      writeWords("aggregates", variable.container(), "<" + variable.type() + ">", variable.name());
      writeEvents(aggregate);
    }
  }

  void writeSummary(DataAccesses accesses) throws IOException {
    if (!accesses.collections().isEmpty()) {
      out.write("\nCOLLECTION SUMMARY:\n" + RULE);
    }
    int number = 0;
    for (Collection collection : accesses.collections()) {
      writeVariable(collection.variable(), "collection #" + number++);
      out.write("\t" + count(collection.local(), 8) + " local / ");
      out.write(count(collection.remote(), 8) + " remote accesses\n");
    }
    if (!accesses.aggregates().isEmpty()) {
      out.write("\nAGGREGATE SUMMARY:\n" + RULE);
    }
    number = 0;
    for (Aggregate aggregate : accesses.aggregates()) {
      writeVariable(aggregate.variable(), "aggregate #" + number++);
      writeEvents(aggregate);
      out.write("\n");
    }
  }

  void dumpThread(String id, DataAccesses accesses) throws IOException {
    int number = 0;
    for (Collection collection : accesses.collections()) {
      writeWords("coll", id, number++, shares(collection));
    }
    number = 0;
    for (Aggregate aggregate : accesses.aggregates()) {
      Variable variable = aggregate.variable();
      String events = aggregate.counts().isEmpty() ? "0 NULL 0 0.0" : shares(aggregate);
      writeWords(
          "aggregates",
          id,
          number++,
          events,
          variable.container(),
          variable.type(),
          variable.name());
    }
  }

  void dumpSummary(DataAccesses accesses) throws IOException {
    int number = 0;
    for (Collection collection : accesses.collections()) {
      Variable variable = collection.variable();
      writeWords("cinfo", number++, declaration(variable), shape(variable), shares(collection));
    }
    number = 0;
    for (Aggregate aggregate : accesses.aggregates()) {
      Variable variable = aggregate.variable();
      String names = variable.container() + " " + variable.type() + "  " + variable.name();
      writeWords("ainfo", number++, names, shape(variable), shares(aggregate) + " ");
    }
  }

  private void writeVariable(Variable variable, String label) throws IOException {
    out.write(declaration(variable) + ", " + label + "\n");
    out.write("\t" + variable.elements() + " elements of size " + variable.size());
    out.write(", " + variable.dimensions() + "-dimensional\n");
  }

  private void writeEvents(Aggregate aggregate) throws IOException {
    double total = aggregate.total();
    for (Map.Entry<Integer, Double> event : aggregate.counts().entrySet()) {
      String name = eventNames.get(event.getKey());
      out.write("Event id " + event.getKey() + (name == null ? "" : " name " + name));
      out.write("\t: " + share(event.getValue(), total) + " percent\n");
    }
  }

  private void writeWords(String first, Object... others) throws IOException {
    out.write(first);
    for (Object word : others) {
      out.write(" " + word);
    }
    out.write("\n");
  }

  private static String declaration(Variable variable) {
    return variable.container() + "<" + variable.type() + "> " + variable.name();
  }

  private static String shape(Variable variable) {
    return variable.elements() + " " + variable.size() + " " + variable.dimensions();
  }

  private static String shares(Collection collection) {
    double total = collection.local() + collection.remote();
    return share(collection.local(), total) + " " + share(collection.remote(), total);
  }

  private String shares(Aggregate aggregate) {
    double total = aggregate.total();
    StringBuilder text = new StringBuilder().append(aggregate.counts().size());
    aggregate
        .counts()
        .forEach(
            (id, count) ->
                text.append(
                    " "
                        + id
                        + " "
                        + eventNames.getOrDefault(id, "NULL")
                        + " "
                        + share(count, total)));
    return text.toString();
  }

  private static String share(double count, double total) {
    return count(count, 0) + " " + CFormat.fixed(PprofCells.percent(count, total), 4, 2);
  }

  private static String count(double count, int width) {
    return CFormat.fixed(count, width, 0);
  }
}
