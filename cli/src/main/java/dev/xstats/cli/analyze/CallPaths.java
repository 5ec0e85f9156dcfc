package dev.xstats.cli.analyze;

import dev.xstats.cli.model.CallFigures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Joins a profile's rows into trees, in which each exclusive figure stands once.
 *
 * <p>No row says that a function is a root: a root is what remains of a function's flat row when
 * the paths that end in it are taken away.
 *
 * <p>TAU truncates a long path at its outer end, so that {@code a => b} and {@code b => c} may be
 * all there is. Then {@code c} goes under {@code a => b} if no other path leads to {@code b}.
 * Otherwise the file does not say who caused those calls, and they form a fragment of their own.
 */
final class CallPaths {
  // A chain of short paths could otherwise make a tree whose text is quadratic in the file's size.
  private static final int MAX_JOINED_DEPTH = 200;
  // In a profile of means even the calls have rounding errors.
  private static final double ROUNDING = 1e-12;

  private record Visit(CallNode node, int depth) {}

  private final CallNode origin = new CallNode("", null);
  private final List<CallNode> nodes = new ArrayList<>();
  private final List<CallNode> tops = new ArrayList<>();
  private final List<Visit> callersFirst = new ArrayList<>();
  private double callsWithoutPath;

  CallPaths(List<FunctionRow> rows) {
    Map<String, CallFigures> flat = new LinkedHashMap<>();
    Map<String, CallFigures> inPaths = new HashMap<>();
    for (FunctionRow row : rows) {
      CallFigures figures = row.figures();
      if (figures.calls() <= 0) {
        continue;
      }
      if (row.function().isCallPath()) {
        CallNode node = nodeFor(ProfileNames.steps(row.name()));
        node.add(figures);
        inPaths.merge(node.name, figures, CallFigures::plus);
        callsWithoutPath -= figures.calls();
      } else {
        flat.merge(row.name(), figures, CallFigures::plus);
        callsWithoutPath += figures.childCalls();
      }
    }
    for (CallNode node : nodes) {
      if (node.figures != null && node.caller != null) {
        node.caller.children.add(node);
      }
    }
    flat.forEach((name, figures) -> addRoot(name, figures, inPaths));
    placeAll();
    addUpProbeCosts();
  }

  /** The nodes at the top level: the roots, and the paths whose outer callers are unknown. */
  List<CallNode> tops() {
    return tops;
  }

  /** Calls that had a caller, but that no path accounts for. */
  double callsWithoutPath() {
    return Math.max(0, Math.rint(callsWithoutPath));
  }

  private CallNode nodeFor(List<String> steps) {
    CallNode node = origin;
    for (String step : steps) {
      CallNode next = node.longer.get(step);
      if (next == null) {
        next = new CallNode(step, node);
        node.longer.put(step, next);
        nodes.add(next);
      }
      node = next;
    }
    return node;
  }

  private void addRoot(String name, CallFigures flat, Map<String, CallFigures> inPaths) {
    CallFigures called = inPaths.get(name);
    CallFigures rest = called == null ? flat : flat.minus(called);
    if (rest.calls() <= flat.calls() * ROUNDING) {
      return;
    }
    CallNode root = nodeFor(List.of(name));
    if (called != null) {
      // Inclusives cannot be subtracted: a flat row counts a recursion once, paths at each level.
      double known = rest.exclusive() + root.sumOfChildren(CallFigures::inclusive);
      rest = rest.withInclusive(Math.min(known, flat.inclusive()));
    }
    root.add(rest);
    tops.add(root);
  }

  private void placeAll() {
    List<CallNode> fragments = nodes.stream().filter(CallPaths::isFragment).toList();
    if (!fragments.isEmpty()) {
      nodes.stream().filter(node -> node.figures != null).forEach(this::findContinuation);
    }
    tops.forEach(this::place);
    fragments.stream().filter(fragment -> fragment.continued != 1).forEach(this::placeOnTop);
    // What is left is in a cycle, or too deep.
    fragments.forEach(this::placeOnTop);
  }

  private static boolean isFragment(CallNode node) {
    return node.figures == null && !node.children.isEmpty();
  }

  private void findContinuation(CallNode node) {
    List<String> steps = node.steps();
    CallNode shorter = origin;
    for (int i = 1; i < steps.size() && shorter != null; i++) {
      shorter = shorter.longer.get(steps.get(i));
    }
    if (shorter != null && isFragment(shorter)) {
      node.continuation = shorter;
      shorter.continued++;
    }
  }

  private void placeOnTop(CallNode fragment) {
    if (!fragment.placed) {
      fragment.placed = true;
      tops.add(fragment);
      place(fragment);
    }
  }

  private void place(CallNode top) {
    int next = callersFirst.size();
    callersFirst.add(new Visit(top, 0));
    for (; next < callersFirst.size(); next++) {
      Visit visit = callersFirst.get(next);
      CallNode more = visit.node().continuation;
      if (more != null && more.continued == 1 && !more.placed && visit.depth() < MAX_JOINED_DEPTH) {
        more.placed = true;
        visit.node().children.addAll(more.children);
      }
      for (CallNode child : visit.node().children) {
        callersFirst.add(new Visit(child, visit.depth() + 1));
      }
    }
  }

  /**
   * Estimates the probe cost of the child calls whose paths were not kept. Recursive ones are
   * already among the function's own calls, and take no time beyond its own; so the children's time
   * limits the cost, about half of which falls inside the child.
   */
  private static double costOfUnseenChildren(CallNode node, CallFigures own) {
    double calls = own.childCalls() - node.sumOfChildren(CallFigures::calls);
    double inside = own.inclusive() - own.exclusive() - node.sumOfChildren(CallFigures::inclusive);
    return Math.max(0, Math.min(own.probeCost() / own.calls() * calls, 2 * inside));
  }

  private void addUpProbeCosts() {
    for (int i = callersFirst.size() - 1; i >= 0; i--) {
      CallNode node = callersFirst.get(i).node();
      CallFigures own = node.figures;
      if (own != null) {
        node.probeCost = own.probeCost() + costOfUnseenChildren(node, own);
      }
      for (CallNode child : node.children) {
        node.probeCost += child.probeCost;
      }
    }
  }
}
