package dev.xstats.cli.read;

import dev.xstats.cli.model.DataAccesses;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Parses the collections or aggregates that follow a profile's functions. */
final class DataAccessParser {
  private record Shape(long elements, long dimensions, long size) {}

  private final ProfileLines lines;

  DataAccessParser(ProfileLines lines) {
    this.lines = lines;
  }

  DataAccesses collections(long count) {
    List<DataAccesses.Collection> collections = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      lines.require("collections", i, count);
      Shape shape = shape();
      double local = lines.amount("the number of local accesses");
      double remote = lines.amount("the number of remote accesses");
      collections.add(new DataAccesses.Collection(variable(shape), local, remote));
    }
    return new DataAccesses(collections, List.of());
  }

  DataAccesses aggregates(long count) {
    List<DataAccesses.Aggregate> aggregates = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      lines.require("aggregates", i, count);
      long events = lines.count("the number of events");
      Shape shape = shape();
      SortedMap<Integer, Double> counts = new TreeMap<>();
      for (long event = 0; event < events; event++) {
        goOnInAggregate();
        counts.merge(lines.id("an event id"), lines.amount("the event's count"), Double::sum);
      }
      counts.values().removeIf(total -> total == 0);
      goOnInAggregate();
      aggregates.add(new DataAccesses.Aggregate(variable(shape), counts));
    }
    return new DataAccesses(List.of(), aggregates);
  }

  /** An aggregate may be spread over several lines. */
  private void goOnInAggregate() {
    if (!lines.hasField()) {
      lines.require("the rest of an aggregate");
    }
  }

  private Shape shape() {
    return new Shape(
        lines.count("the number of elements"),
        lines.count("the number of dimensions"),
        lines.count("the size of an element"));
  }

  private DataAccesses.Variable variable(Shape shape) {
    DataAccesses.Variable variable =
        new DataAccesses.Variable(
            lines.word("the container's type"),
            lines.word("the elements' type"),
            lines.word("the variable's name"),
            shape.elements(),
            shape.dimensions(),
            shape.size());
    lines.endOfLine();
    return variable;
  }
}
