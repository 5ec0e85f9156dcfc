package dev.xstats.cli.render;

import dev.xstats.cli.analyze.CallTree;
import dev.xstats.cli.analyze.FunctionTable;
import dev.xstats.cli.analyze.ProfileSummary;
import dev.xstats.cli.analyze.ThreadSummary;
import dev.xstats.cli.model.ProfileFunction;
import java.io.IOException;
import java.io.Writer;

/** Writes call trees in the columns of pprof's report, with each function under its caller. */
public final class CallTreeReport implements ProfileLayout {
  private final Writer out;
  private final ProfileSummary summary;
  private final ProfileStyle style;
  private final PprofCells cells;

  public CallTreeReport(Writer out, ProfileSummary summary, ProfileStyle style) {
    this.out = out;
    this.summary = summary;
    this.style = style;
    this.cells = new PprofCells(summary.kind(), style);
  }

  @Override
  public void writeThread(ThreadSummary thread) throws IOException {
    String name = thread.metadata().get("Thread Name");
    writeTree(PprofCells.title(thread.thread()) + (name == null ? "" : " " + name), thread.table());
  }

  @Override
  public void writeSummary(boolean withFunctions) throws IOException {
    if (withFunctions) {
      writeTree("CALL TREE SUMMARY (total):", summary.total());
    }
  }

  private void writeTree(String title, FunctionTable table) throws IOException {
    out.write("\n" + title + "\n" + cells.heading());
    CallTree tree = CallTree.of(table, style.order(), style.limit());
    for (CallTree.Line line : tree.lines()) {
      String figures = cells.measured(line.row(), table.base());
      if (line.isFragment()) {
        out.write(" ".repeat(figures.length()) + "..." + ProfileFunction.ARROW);
        out.write(String.join(ProfileFunction.ARROW, line.fragmentOf()) + "\n");
      } else {
        out.write(figures + "  ".repeat(line.depth()) + line.row().name());
        out.write(line.isMostlyProbeCost() ? "  [mostly probe cost]\n" : "\n");
      }
    }
    if (tree.callsWithoutPath() > 0) {
      out.write("Calls at the top level because their path was not recorded: ");
      out.write(CFormat.fixed(tree.callsWithoutPath(), 0, 0) + "\n");
    }
  }
}
