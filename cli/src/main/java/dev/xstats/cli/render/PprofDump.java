package dev.xstats.cli.render;

import dev.xstats.cli.analyze.FunctionOrder.Column;
import dev.xstats.cli.analyze.FunctionRow;
import dev.xstats.cli.analyze.FunctionTable;
import dev.xstats.cli.analyze.ProfileSummary;
import dev.xstats.cli.analyze.ThreadSummary;
import dev.xstats.cli.model.ProfileKind;
import dev.xstats.cli.model.StaticTables;
import dev.xstats.cli.model.UserEvent;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;

/** Writes pprof's dump, which is for programs to read. */
public final class PprofDump implements ProfileLayout {
  private static final int DIGITS = 16;

  private final Writer out;
  private final ProfileSummary summary;
  private final ProfileStyle style;
  private final PprofCells cells;
  private final DataAccessText accesses;
  private final boolean hasGroups;

  private PprofDump(Writer out, ProfileSummary summary, ProfileStyle style) {
    this.out = out;
    this.summary = summary;
    this.style = style;
    this.cells = new PprofCells(summary.kind(), style);
    this.accesses = new DataAccessText(out, summary.kind());
    this.hasGroups =
        summary.total().rows().stream().anyMatch(row -> !row.function().groups().isEmpty());
  }

  /** Writes the dump's heading, and returns what writes the rest. */
  public static PprofDump begin(Writer out, ProfileSummary summary, ProfileStyle style)
      throws IOException {
    ProfileKind kind = summary.kind();
    StaticTables tables = kind.tables();
    String plainWord = kind.isTime() ? ProfileKind.PLAIN_TIME : ProfileKind.PLAIN_COUNTS;
    out.write((tables == null ? "default.dep" : tables.dependencyFile()) + "\n");
    out.write(summary.total().rows().size() + " ");
    out.write((kind.hasDeviations() ? plainWord + " -stddev" : kind.word()) + "\n");
    out.write(
        kind.isTime()
            ? "%time         msec   total msec       #call      #subrs  usec/call "
            : "%time       counts total counts       #call      #subrs count/call ");
    out.write(kind.hasDeviations() ? "    stddev name\n" : "name\n");
    return new PprofDump(out, summary, style);
  }

  @Override
  public void writeThread(ThreadSummary thread) throws IOException {
    String id = thread.thread().join(',');
    writeTable(id, thread.table());
    accesses.dumpThread(id, thread.accesses());
    if (thread.events() != null) {
      out.write(summary.eventNames().size() + " userevents\n" + PprofCells.EVENT_HEADING);
      for (Map.Entry<Integer, UserEvent> entry : thread.events().entrySet()) {
        writeEvent(id, entry.getKey(), entry.getValue());
      }
    }
  }

  @Override
  public void writeSummary(boolean withFunctions) throws IOException {
    if (withFunctions) {
      FunctionTable total = writeTable("t", summary.total());
      if (style.withExtremes()) {
        writeTable("<", summary.min());
        writeTable(">", summary.max());
      }
      writeTable("m", total.dividedBy(summary.files()));
    }
    accesses.dumpSummary(summary.accesses());
  }

  /**
   * Writes a table by exclusive and then by inclusive figure, and returns it in that last order.
   */
  private FunctionTable writeTable(String id, FunctionTable table) throws IOException {
    return writeBy(Column.INCLUSIVE, id, writeBy(Column.EXCLUSIVE, id, table));
  }

  private FunctionTable writeBy(Column key, String id, FunctionTable table) throws IOException {
    FunctionTable sorted = table.sorted(style.order().by(key));
    FunctionTable.Top top = sorted.top(style.limit());
    double base = table.base();
    for (FunctionRow row : top.rows()) {
      out.write(id + " " + tagOf(row) + " \"" + row.name() + "\" " + value(key, row, base));
      out.write(hasGroups ? " GROUP=\"" + row.function().groups() + "\"\n" : "\n");
      out.write(cells.inDump(row, base) + row.name() + "\n");
    }
    FunctionRow others = top.others();
    boolean hasCalls = others.figures().calls() > 0;
    // The dump's readers expect at least one row in a table.
    if (hasCalls || top.rows().isEmpty()) {
      boolean measured = hasCalls && others.figures().inclusive() > 0;
      out.write(id + "  -1 -others- " + value(key, others, base) + "\n");
      out.write((measured ? cells.inDump(others, base) : cells.unmeasured(others)) + "-other-\n");
    }
    return sorted;
  }

  private int tagOf(FunctionRow row) {
    StaticTables tables = summary.kind().tables();
    return tables == null ? row.index() : tables.functions().get(row.function().slot()).tag();
  }

  private static String value(Column key, FunctionRow row, double base) {
    boolean exclusive = key == Column.EXCLUSIVE;
    double value = exclusive ? row.figures().exclusive() : row.figures().inclusive();
    return String.join(
        " ",
        exclusive ? "excl" : "incl",
        CFormat.general(value, 0, DIGITS),
        CFormat.fixed(PprofCells.percent(value, base), 4, 2));
  }

  private void writeEvent(String id, int index, UserEvent event) throws IOException {
    out.write("userevent " + id + " " + index + " \"" + event.name() + "\"");
    for (double figure :
        new double[] {event.samples(), event.max(), event.min(), event.mean(), event.deviation()}) {
      out.write(" " + CFormat.generalInFull(figure, DIGITS));
    }
    out.write("\n" + PprofCells.event(event));
  }
}
