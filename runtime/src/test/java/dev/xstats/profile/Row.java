package dev.xstats.profile;

import dev.xstats.model.Metric;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A row's figures, to compare whole. */
record Row(long calls, long childCalls, long exclusive, long inclusive) {
  static final Row ZERO = new Row(0, 0, 0, 0);

  static Row ofMillis(long calls, long childCalls, long exclusive, long inclusive) {
    return new Row(calls, childCalls, exclusive * 1_000_000, inclusive * 1_000_000);
  }

  /** Every row by name, with a path's regions joined by {@code >}. */
  static Map<String, Row> all(ThreadProfile profile, Metric metric) {
    Map<String, Row> rows = new TreeMap<>();
    for (int row : profile.rows()) {
      rows.put(
          nameOf(profile, row),
          new Row(
              profile.calls(row),
              profile.childCalls(row),
              (long) profile.exclusive(row, metric),
              (long) profile.inclusive(row, metric)));
    }
    return rows;
  }

  static String nameOf(ThreadProfile profile, int row) {
    return profile.path(row).stream().map(RegionName::name).collect(Collectors.joining(">"));
  }

  Row plus(Row other) {
    return new Row(
        calls + other.calls,
        childCalls + other.childCalls,
        exclusive + other.exclusive,
        inclusive + other.inclusive);
  }
}
