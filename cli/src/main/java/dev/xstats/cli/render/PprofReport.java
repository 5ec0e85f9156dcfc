package dev.xstats.cli.render;

import static dev.xstats.cli.render.PprofCells.RULE;

import dev.xstats.cli.analyze.FunctionRow;
import dev.xstats.cli.analyze.FunctionTable;
import dev.xstats.cli.analyze.ProfileSummary;
import dev.xstats.cli.analyze.ThreadSummary;
import dev.xstats.cli.model.ProfileThread;
import dev.xstats.cli.model.StaticTables;
import dev.xstats.cli.model.UserEvent;
import java.io.IOException;
import java.io.Writer;
import java.util.Collection;

/** Writes pprof's report. */
public final class PprofReport implements ProfileLayout {
  /** What is said of a profile that was taken with a tick. */
  public static final String ESTIMATES =
      "Calls are exact; times are estimates, by XSTATS_PROFILETICK.";

  private final Writer out;
  private final ProfileSummary summary;
  private final ProfileStyle style;
  private final PprofCells cells;
  private final DataAccessText accesses;

  public PprofReport(Writer out, ProfileSummary summary, ProfileStyle style) {
    this.out = out;
    this.summary = summary;
    this.style = style;
    this.cells = new PprofCells(summary.kind(), style);
    this.accesses = new DataAccessText(out, summary.kind());
  }

  /** Writes the first line of a report, which says where the files are. */
  public static void writeSource(Writer out, String prefix) throws IOException {
    out.write("Reading Profile files in " + prefix + ".*\n");
  }

  /** Writes the names of the functions instead of a report. */
  public static void writeNames(Writer out, ProfileSummary summary) throws IOException {
    StaticTables tables = summary.kind().tables();
    if (tables == null) {
      for (FunctionRow row : summary.total().rows()) {
        out.write(row.name() + "\n");
      }
      return;
    }
    out.write(tables.dependencyFile() + ":\n");
    for (StaticTables.Entry entry : tables.functions()) {
      if (entry.tag() >= 0) {
        out.write(CFormat.whole(entry.tag(), 5) + "  " + entry.name() + "\n");
      }
    }
  }

  @Override
  public void writeThread(ThreadSummary thread) throws IOException {
    writeTable(PprofCells.title(thread.thread()), thread.table());
    accesses.writeThread(thread.accesses());
    if (thread.events() != null) {
      writeEvents(thread.thread(), thread.events().values());
    }
  }

  @Override
  public void writeSummary(boolean withFunctions) throws IOException {
    if (withFunctions) {
      FunctionTable total = writeTable("FUNCTION SUMMARY (total):", summary.total());
      if (style.withExtremes()) {
        writeTable("FUNCTION SUMMARY (min):", summary.min());
        writeTable("FUNCTION SUMMARY (max):", summary.max());
      }
      writeTable("FUNCTION SUMMARY (mean):", total.dividedBy(summary.files()));
    }
    accesses.writeSummary(summary.accesses());
  }

  /** Writes a table, and returns it in the order in which it was written. */
  private FunctionTable writeTable(String title, FunctionTable table) throws IOException {
    out.write("\n" + title + "\n" + cells.heading());
    FunctionTable sorted = table.sorted(style.order());
    FunctionTable.Top top = sorted.top(style.limit());
    for (FunctionRow row : top.rows()) {
      writeRow(row, table.base());
    }
    if (top.others().figures().calls() > 0) {
      writeRow(top.others(), table.base());
    }
    return sorted;
  }

  private void writeRow(FunctionRow row, double base) throws IOException {
    out.write(cells.inReport(row, base) + row.name() + "\n");
  }

  private void writeEvents(ProfileThread id, Collection<UserEvent> events) throws IOException {
    out.write(RULE + "\nUSER EVENTS Profile :NODE " + id.node());
    out.write(
        id.isWholeNode() ? "\n" : ", CONTEXT " + id.context() + ", THREAD " + id.thread() + "\n");
    out.write(RULE + PprofCells.EVENT_HEADING + RULE);
    for (UserEvent event : events) {
      out.write(PprofCells.event(event));
    }
    out.write(RULE);
  }
}
