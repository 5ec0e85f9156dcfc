package dev.xstats.cli.analyze;

import dev.xstats.cli.model.DownsampledTimeline.CallPath;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.SpanName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stacks that occur in a timeline, as a tree. Only those that a slice uses get a number. */
final class SpanPaths {
  static final int MAX_DEPTH = 64;
  static final int MAX_PATHS = 100_000;

  /** One stack of spans: the innermost span's name, and the stack around it. */
  static final class Node {
    final @Nullable Node parent;
    final int depth;
    private final @Nullable SpanName name;
    private final Map<SpanName, Node> children = new HashMap<>();
    private int number = -1;

    private Node(@Nullable Node parent, @Nullable SpanName name) {
      this.parent = parent;
      this.name = name;
      this.depth = parent == null ? 0 : parent.depth + 1;
    }
  }

  final Node empty = new Node(null, null);
  private final List<CallPath> numbered = new ArrayList<>();
  private int size;
  private boolean hitLimit;

  SpanPaths() {
    numberOf(empty);
  }

  /**
   * The stack {@code outer} with one more span, or {@code outer} itself once a limit is reached.
   */
  Node inside(Node outer, SpanName name) {
    Node inner = outer.children.get(name);
    if (inner != null) {
      return inner;
    }
    if (outer.depth == MAX_DEPTH || size == MAX_PATHS) {
      hitLimit = true;
      return outer;
    }
    size++;
    inner = new Node(outer, name);
    outer.children.put(name, inner);
    return inner;
  }

  int numberOf(Node node) {
    if (node.number < 0) {
      int parent = node.parent == null ? 0 : numberOf(node.parent);
      node.number = numbered.size();
      numbered.add(new CallPath(parent, node.name));
    }
    return node.number;
  }

  /**
   * The stack that stands for a slice: the outermost span with most time, and inside it each span
   * that has over half of the time that was spent in any.
   */
  Node dominant(Map<Node, Long> selfTimes) {
    Map<Node, Long> totals = new LinkedHashMap<>();
    selfTimes.forEach(
        (innermost, time) -> {
          for (Node node = innermost; node.parent != null; node = node.parent) {
            totals.merge(node, time, Long::sum);
          }
        });
    Node best = empty;
    long most = 0;
    long inSpans = 0;
    for (Map.Entry<Node, Long> total : totals.entrySet()) {
      if (total.getKey().depth == 1) {
        inSpans += total.getValue();
        if (total.getValue() > most) {
          most = total.getValue();
          best = total.getKey();
        }
      }
    }
    for (Map.Entry<Node, Long> total : totals.entrySet()) {
      if (total.getValue() > inSpans / 2 && total.getKey().depth > best.depth) {
        best = total.getKey();
      }
    }
    return best;
  }

  List<CallPath> finish(Notices notices) {
    if (hitLimit) {
      notices.add(
          "the chart of threads keeps "
              + MAX_PATHS
              + " call paths of up to "
              + MAX_DEPTH
              + " spans; it shows the others as their callers");
    }
    return numbered;
  }
}
