package dev.xstats.cli.analyze;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's call paths as trees. Each line comes before those under it.
 *
 * @param callsWithoutPath calls that stand at the top only because their path was not kept
 */
public record CallTree(List<Line> lines, double callsWithoutPath) {
  /**
   * A function under its callers.
   *
   * @param fragmentOf empty, unless the line only heads calls whose outer callers are not known:
   *     then the callers that are, outermost first
   * @param probeCost of the probes of these calls and of all calls beneath them
   */
  public record Line(int depth, FunctionRow row, List<String> fragmentOf, double probeCost) {
    public boolean isFragment() {
      return !fragmentOf.isEmpty();
    }

    public boolean isMostlyProbeCost() {
      return probeCost > 0 && probeCost > row.figures().inclusive() / 2;
    }
  }

  private record Pending(Line line, @Nullable CallNode node) {}

  /**
   * Takes a table of the view {@link ProfileView.Rows#TREE}. Siblings stand in {@code order}, and
   * those beyond {@code limit} are summed in one line.
   */
  public static CallTree of(FunctionTable table, FunctionOrder order, int limit) {
    CallPaths paths = new CallPaths(table.rows());
    List<Line> lines = new ArrayList<>();
    Deque<Pending> stack = new ArrayDeque<>();
    push(siblings(paths.tops(), 0, order, limit), stack);
    while (!stack.isEmpty()) {
      Pending next = stack.pop();
      lines.add(next.line());
      if (next.node() != null) {
        push(siblings(next.node().children, next.line().depth() + 1, order, limit), stack);
      }
    }
    return new CallTree(lines, paths.callsWithoutPath());
  }

  private static void push(List<Pending> siblings, Deque<Pending> stack) {
    for (int i = siblings.size() - 1; i >= 0; i--) {
      stack.push(siblings.get(i));
    }
  }

  private static List<Pending> siblings(
      List<CallNode> nodes, int depth, FunctionOrder order, int limit) {
    List<Pending> siblings = new ArrayList<>();
    for (CallNode node : nodes) {
      FunctionRow row = FunctionRow.unlisted(node.name, node.shownFigures());
      List<String> fragmentOf = node.figures == null ? node.steps() : List.of();
      siblings.add(new Pending(new Line(depth, row, fragmentOf, node.probeCost), node));
    }
    siblings.sort(
        Comparator.comparing(
            Pending::line,
            Comparator.comparing(Line::isFragment)
                .thenComparing(Line::row, order)
                .thenComparing(line -> line.row().name(), ProfileNames::compare)));
    if (siblings.size() > limit) {
      List<Pending> beyond = siblings.subList(limit, siblings.size());
      FunctionRow sum = FunctionRow.others(beyond.stream().map(p -> p.line().row()).toList());
      FunctionRow others = FunctionRow.unlisted(sum.name(), sum.figures());
      double probeCost = beyond.stream().mapToDouble(p -> p.line().probeCost()).sum();
      beyond.clear();
      siblings.add(new Pending(new Line(depth, others, List.of(), probeCost), null));
    }
    return siblings;
  }
}
