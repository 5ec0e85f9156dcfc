package dev.xstats.cli.model;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** What a static profile counts for the program's distributed data. */
public record DataAccesses(List<Collection> collections, List<Aggregate> aggregates) {
  public static final DataAccesses NONE = new DataAccesses(List.of(), List.of());

  /** A distributed variable. */
  public record Variable(
      String container, String type, String name, long elements, long dimensions, long size) {}

  /** A variable with its local and remote accesses. */
  public record Collection(Variable variable, double local, double remote) {
    Collection plus(Collection other) {
      return new Collection(variable, local + other.local, remote + other.remote);
    }
  }

  /** A variable with a count for each event id; none of the counts is 0. */
  public record Aggregate(Variable variable, SortedMap<Integer, Double> counts) {
    public double total() {
      return counts.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    Aggregate plus(Aggregate other) {
      SortedMap<Integer, Double> sums = new TreeMap<>(counts);
      other.counts.forEach((event, count) -> sums.merge(event, count, Double::sum));
      return new Aggregate(variable, sums);
    }
  }

  /**
   * Adds the variables by position. Either side may have none; else both must have the same number.
   */
  public DataAccesses plus(DataAccesses other) {
    return new DataAccesses(
        add(collections, other.collections, Collection::plus, "collections"),
        add(aggregates, other.aggregates, Aggregate::plus, "aggregates"));
  }

  private static <T> List<T> add(List<T> sums, List<T> more, BinaryOperator<T> plus, String what) {
    if (sums.isEmpty() || more.isEmpty()) {
      return sums.isEmpty() ? more : sums;
    }
    if (sums.size() != more.size()) {
      throw new BadInputException(
          "has " + more.size() + " " + what + ", but the files before it have " + sums.size());
    }
    List<T> added = new ArrayList<>();
    for (int i = 0; i < sums.size(); i++) {
      added.add(plus.apply(sums.get(i), more.get(i)));
    }
    return added;
  }
}
