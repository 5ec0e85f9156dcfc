package dev.xstats.cli.analyze;

import dev.xstats.cli.model.CallFigures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One call path, as a node of a call tree that is being built. */
final class CallNode {
  final String name;
  final @Nullable CallNode caller;

  /** The paths that are one step longer, whether or not they have a row. */
  final Map<String, CallNode> longer = new LinkedHashMap<>();

  /** What the tree shows under this node. */
  final List<CallNode> children = new ArrayList<>();

  /** The figures of this path's row; null for a path that only begins other paths. */
  @Nullable CallFigures figures;

  /** This path without its first step, if there is no row for that but there are rows under it. */
  @Nullable CallNode continuation;

  /** How many paths have this one as their continuation. */
  int continued;

  boolean placed;

  /** The cost of the probes of these calls and of all calls beneath them. */
  double probeCost;

  CallNode(String name, @Nullable CallNode caller) {
    this.name = name;
    this.caller = caller;
  }

  void add(CallFigures more) {
    figures = figures == null ? more : figures.plus(more);
  }

  double sumOfChildren(ToDoubleFunction<CallFigures> figure) {
    double sum = 0;
    for (CallNode child : children) {
      sum += figure.applyAsDouble(child.shownFigures());
    }
    return sum;
  }

  /** A path without a row is as large as what is under it, and has nothing of its own. */
  CallFigures shownFigures() {
    return figures != null
        ? figures
        : CallFigures.ZERO.withInclusive(sumOfChildren(CallFigures::inclusive));
  }

  List<String> steps() {
    List<String> steps = new ArrayList<>();
    for (CallNode node = this; node.caller != null; node = node.caller) {
      steps.add(node.name);
    }
    Collections.reverse(steps);
    return steps;
  }
}
