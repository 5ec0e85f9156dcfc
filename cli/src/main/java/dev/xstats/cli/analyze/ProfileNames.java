package dev.xstats.cli.analyze;

import dev.xstats.cli.model.ProfileFunction;
import java.util.ArrayList;
import java.util.List;

/** How the names in a profile are tidied, split and ordered. */
final class ProfileNames {
  private ProfileNames() {}

  /**
   * Tidies a name as pprof does. Loops keep their location, since nothing else tells them apart.
   */
  static String clean(String name, boolean keepLocations) {
    return squeeze(keepLocations || name.contains("Loop:") ? name : withoutLocations(name));
  }

  /** The functions of a call path, outermost first. */
  static List<String> steps(String path) {
    List<String> steps = new ArrayList<>();
    int from = 0;
    for (int arrow; (arrow = path.indexOf(ProfileFunction.ARROW, from)) >= 0; ) {
      steps.add(path.substring(from, arrow));
      from = arrow + ProfileFunction.ARROW.length();
    }
    steps.add(path.substring(from));
    return steps;
  }

  /** Compares names by their UTF-8 bytes. */
  static int compare(String one, String other) {
    int length = Math.min(one.length(), other.length());
    for (int i = 0; i < length; i++) {
      if (one.charAt(i) != other.charAt(i)) {
        return Integer.compare(one.codePointAt(i), other.codePointAt(i));
      }
    }
    return Integer.compare(one.length(), other.length());
  }

  private static String withoutLocations(String name) {
    int open = name.indexOf("[{");
    if (open < 0) {
      return name;
    }
    StringBuilder kept = new StringBuilder();
    int from = 0;
    for (int close; open >= 0 && (close = name.indexOf("}]", open)) >= 0; ) {
      kept.append(name, from, open);
      from = close + 2;
      open = name.indexOf("[{", from);
    }
    return kept.append(name, from, name.length()).toString();
  }

  private static String squeeze(String name) {
    if (!name.contains("  ")) {
      return name;
    }
    StringBuilder kept = new StringBuilder(name.length());
    char last = 0;
    for (int i = 0; i < name.length(); i++) {
      char next = name.charAt(i);
      if (next != ' ' || last != ' ') {
        kept.append(next);
      }
      last = next;
    }
    return kept.toString();
  }
}
