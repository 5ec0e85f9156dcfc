package dev.xstats.cli.render;

import static dev.xstats.cli.render.CFormat.fixed;
import static dev.xstats.cli.render.CFormat.general;
import static dev.xstats.cli.render.CFormat.whole;
import static dev.xstats.cli.render.CFormat.zeroPadded;

import dev.xstats.cli.analyze.FunctionRow;
import dev.xstats.cli.model.CallFigures;
import dev.xstats.cli.model.ProfileKind;
import dev.xstats.cli.model.ProfileThread;
import dev.xstats.cli.model.UserEvent;

/** The headings and columns of pprof's tables. A function's cells end where its name begins. */
final class PprofCells {
  static final String RULE = "-".repeat(87) + "\n";
  static final String EVENT_HEADING =
      "NumSamples   MaxValue   MinValue  MeanValue  Std. Dev.  Event Name\n";

  private static final int TIME_WIDTH = 12;

  private final ProfileKind kind;
  private final boolean plainMilliseconds;

  PprofCells(ProfileKind kind, ProfileStyle style) {
    this.kind = kind;
    this.plainMilliseconds = style.plainMilliseconds();
  }

  static String title(ProfileThread id) {
    return id.isWholeNode()
        ? "NODE " + id.node() + ": "
        : "NODE " + id.node() + ";CONTEXT " + id.context() + ";THREAD " + id.thread() + ":";
  }

  /**
   * The value as a percentage of the base; 0 where there is no base, for which pprof prints "inf"
   * or "nan".
   */
  static double percent(double value, double base) {
    return base > 0 ? value / base * 100 : 0;
  }

  static String event(UserEvent event) {
    return String.join(
        " ",
        brief(event.samples()),
        brief(event.max()),
        brief(event.min()),
        brief(event.mean()),
        brief(event.deviation()),
        " " + event.name() + "\n");
  }

  String heading() {
    String upper =
        kind.isTime()
            ? "%Time    Exclusive    Inclusive       #Call      #Subrs  Inclusive "
            : "%Time   Exclusive   Inclusive       #Call      #Subrs Count/Call ";
    String lower =
        kind.isTime()
            ? "              msec   total msec                          usec/call "
            : "           counts total counts                            ";
    if (kind.hasDeviations()) {
      upper += "  Standard ";
      lower += kind.isTime() ? " deviation " : "  deviation ";
    }
    return RULE + upper + "Name\n" + lower + "\n" + RULE;
  }

  String inReport(FunctionRow row, double base) {
    return row.figures().inclusive() > 0 ? measured(row, base) : unmeasured(row);
  }

  /** The report's cells, even where the inclusive figure is 0 or less. */
  String measured(FunctionRow row, double base) {
    if (kind.isTime()) {
      return inDump(row, base);
    }
    CallFigures figures = row.figures();
    return cells(row, base, " " + brief(figures.exclusive()), " " + brief(figures.inclusive()));
  }

  String inDump(FunctionRow row, double base) {
    return cells(row, base, wide(row.figures().exclusive()), wide(row.figures().inclusive()));
  }

  String unmeasured(FunctionRow row) {
    return "  0.0            0            0 " + calls(row) + "          0 " + deviation(row);
  }

  private String cells(FunctionRow row, double base, String exclusive, String inclusive) {
    CallFigures figures = row.figures();
    return String.join(
        " ",
        fixed(percent(figures.inclusive(), base), 5, 1),
        exclusive,
        inclusive,
        calls(row),
        fixed(figures.calls() > 0 ? figures.inclusive() / figures.calls() : 0, 10, 0),
        deviation(row));
  }

  private static String calls(FunctionRow row) {
    return general(row.figures().calls(), 11, 6) + " " + general(row.figures().childCalls(), 11, 6);
  }

  private String deviation(FunctionRow row) {
    return kind.hasDeviations() ? brief(row.deviation()) + " " : "";
  }

  private static String brief(double value) {
    return general(value, 10, 4);
  }

  private String wide(double value) {
    if (!kind.isTime()) {
      return general(value, TIME_WIDTH, 4);
    }
    return plainMilliseconds ? milliseconds(value) : clock(value);
  }

  private static String milliseconds(double micros) {
    int decimals = 3;
    for (double from = 1e3; decimals > 0 && micros >= from; from *= 10) {
      decimals--;
    }
    return fixed(micros / 1e3, TIME_WIDTH, decimals);
  }

  /** Formats a time as pprof does. It truncates to milliseconds, unless the time is under one. */
  private static String clock(double micros) {
    if (micros < 1e3 || !Double.isFinite(micros)) {
      return general(micros / 1e3, TIME_WIDTH, 3);
    }
    long hours = (long) (micros / 3600e6);
    long minutes = (long) (micros / 60e6 % 60);
    long seconds = (long) (micros / 1e6 % 60);
    long millis = (long) (micros / 1e3 % 1e3);
    if (hours == 0 && minutes == 0) {
      return seconds == 0
          ? whole(millis, TIME_WIDTH)
          : whole(seconds, 8) + "," + zeroPadded(millis, 3);
    }
    String start = hours == 0 ? whole(minutes, 5) : whole(hours, 2) + ":" + zeroPadded(minutes, 2);
    return start + ":" + zeroPadded(seconds, 2) + "." + zeroPadded(millis, 3);
  }
}
