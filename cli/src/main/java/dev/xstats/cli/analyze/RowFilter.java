package dev.xstats.cli.analyze;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Notices;
import dev.xstats.model.TableSpec;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Picks rows by name: {@code PUT}, {@code Net.PUT} or all of {@code Net}, in any letter case. */
public final class RowFilter {
  private final List<String> wanted;
  private final List<String> ignored;
  private final boolean takesInstances;
  private final Set<String> matched = new TreeSet<>();

  /** Makes a filter, which takes every row that is not ignored if none is {@code wanted}. */
  public RowFilter(List<String> wanted, List<String> ignored, boolean takesInstances) {
    this.wanted = wanted.stream().map(String::strip).toList();
    this.ignored = ignored.stream().map(String::strip).toList();
    this.takesInstances = takesInstances;
  }

  boolean takesInstances() {
    return takesInstances;
  }

  boolean takes(TableSpec table, String row) {
    boolean isWanted = anyNames(wanted, table.name(), row) || wanted.isEmpty();
    return !anyNames(ignored, table.name(), row) && isWanted;
  }

  private boolean anyNames(List<String> names, String table, String row) {
    List<String> found = names.stream().filter(name -> names(name, table, row)).toList();
    matched.addAll(found);
    return !found.isEmpty();
  }

  /** Whether a user's name stands for this row. */
  static boolean names(String name, String table, String row) {
    // A second class loader's copy is Net#2, and goes by Net too.
    return Stream.of(table, table.replaceFirst("#\\d+$", ""))
        .anyMatch(each -> endsIn(each, name) || endsIn(each + "." + row, name));
  }

  private static boolean endsIn(String qualified, String name) {
    String tail = "." + name;
    String whole = "." + qualified;
    return whole.regionMatches(true, whole.length() - tail.length(), tail, 0, tail.length());
  }

  /**
   * Once all is read, refuses a wanted name that matched nothing, since a typo would let {@code
   * --fail-above} pass.
   */
  public void checkNames(Notices notices) {
    for (String name : wanted) {
      if (!matched.contains(name)) {
        throw new BadInputException("the reports have no row or table named '" + name + "'");
      }
    }
    for (String name : ignored) {
      if (!matched.contains(name)) {
        notices.add("the reports have no row or table named '" + name + "' to ignore");
      }
    }
  }
}
