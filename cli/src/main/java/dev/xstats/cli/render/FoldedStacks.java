package dev.xstats.cli.render;

import dev.xstats.cli.analyze.CallTree;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Writes a call tree for flame graph tools: {@code a;b;c 12}, with the exclusive figure. */
public final class FoldedStacks {
  private FoldedStacks() {}

  public static void write(Writer out, CallTree tree) throws IOException {
    List<String> stack = new ArrayList<>();
    for (CallTree.Line line : tree.lines()) {
      stack.subList(line.depth(), stack.size()).clear();
      stack.add(line.isFragment() ? fragment(line.fragmentOf()) : frame(line.row().name()));
      // Some of the tools take only whole numbers.
      double exclusive = Math.rint(line.row().figures().exclusive());
      if (exclusive > 0) {
        out.write(String.join(";", stack) + " " + CFormat.fixed(exclusive, 0, 0) + "\n");
      }
    }
  }

  private static String fragment(List<String> callers) {
    return callers.stream().map(FoldedStacks::frame).collect(Collectors.joining(";", "...;", ""));
  }

  /** A name with the format's separators replaced, since it has no way to quote them. */
  private static String frame(String name) {
    return name.replace(';', ':').replace('\r', ' ');
  }
}
