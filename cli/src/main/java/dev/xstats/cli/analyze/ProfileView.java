package dev.xstats.cli.analyze;

import dev.xstats.cli.model.ProfileFunction;
import java.util.List;
import java.util.StringJoiner;

/** Which rows of a profile count, and under what names. Rows whose names turn out equal merge. */
public record ProfileView(Rows rows, boolean keepLocations) {
  /** A choice of rows. */
  public enum Rows {
    /** Functions and call paths side by side, as pprof has them. */
    ALL,
    /** Functions alone, so that exclusive figures add up to the whole. */
    FLAT,
    /** What a {@link CallTree} is built from: a function is spelled alike in every path. */
    TREE
  }

  boolean shows(ProfileFunction function) {
    return switch (rows) {
      case ALL -> true;
      case FLAT -> !function.isCallPath() && !function.isParameterCase();
      case TREE -> !function.isParameterCase();
    };
  }

  String nameOf(ProfileFunction function) {
    if (rows != Rows.TREE) {
      return clean(function.name());
    }
    List<String> steps =
        function.isCallPath() ? ProfileNames.steps(function.name()) : List.of(function.name());
    StringJoiner path = new StringJoiner(ProfileFunction.ARROW);
    steps.forEach(step -> path.add(clean(step).strip()));
    return path.toString();
  }

  String clean(String name) {
    return ProfileNames.clean(name, keepLocations);
  }
}
