package dev.xstats.output;

import dev.xstats.host.Clock;
import dev.xstats.model.Origin;
import dev.xstats.model.SettingValue;
import dev.xstats.text.Columns;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;

/** The lines that open and close a run. */
public final class Banner {
  private static final int CLOCK_SAMPLES = 1000;

  /** Begins the last line of the banner of a file's second or later piece, before its number. */
  public static final String PIECE = "XStats piece: ";

  private final LineShapes shapes;
  private final String head;
  private final String clock;

  /** Notes the time and measures the clock, once for all the files of a run. */
  public Banner(LineShapes shapes, Origin origin) {
    this.shapes = shapes;
    String first =
        "Program "
            + origin.command().split(" ", 2)[0]
            + " (pid="
            + origin.pid()
            + ") starting on "
            + origin.host()
            + " at: "
            + date(LocalDateTime.now(ZoneId.systemDefault()));
    head =
        shapes.plain(first)
            + shapes.plain("Command-line: " + origin.command())
            + shapes.plain("JVM: " + origin.jvm())
            + shapes.plain("XStats version: " + origin.library())
            + shapes.plain("Job rank: " + origin.rank())
            + shapes.plain("Job size: " + origin.size())
            + shapes.plain("Processors: " + origin.processors())
            + shapes.plain("Maximum heap: " + origin.maxHeapBytes());
    clock = shapes.plain(clockLine());
  }

  /** The opening lines, with one line for each entry of {@code settings}. */
  public String start(Map<String, String> settings) {
    StringBuilder lines = new StringBuilder(head);
    settings.forEach((name, value) -> lines.append(shapes.plain("XSTATS_" + name + ": " + value)));
    return lines.append(clock).toString();
  }

  /** A setting as {@code PRINTENV} shows it. With a colon, it would pass for a trace's banner. */
  public static String setting(SettingValue setting) {
    String source = setting.source().name().toLowerCase(Locale.ROOT);
    return setting.name() + " = " + setting.shown() + " (" + source + ")";
  }

  /** The line before the last summary. */
  public static String end(LineShapes shapes) {
    return shapes.plain(
        "Total application run time: "
            + Columns.right(Columns.seconds(shapes.sinceStart(Clock.nanos())), 10)
            + "s");
  }

  /** As C prints a date. A date formatter would load locale data, which slows start-up. */
  static String date(LocalDateTime time) {
    return abbreviate(time.getDayOfWeek())
        + " "
        + abbreviate(time.getMonth())
        + " "
        + Columns.right(Integer.toString(time.getDayOfMonth()), 2)
        + " "
        + twoDigits(time.getHour())
        + ":"
        + twoDigits(time.getMinute())
        + ":"
        + twoDigits(time.getSecond())
        + " "
        + time.getYear();
  }

  private static String abbreviate(Enum<?> name) {
    return name.name().charAt(0) + name.name().substring(1, 3).toLowerCase(Locale.ROOT);
  }

  private static String twoDigits(int number) {
    return Integer.toString(100 + number).substring(1);
  }

  private static String clockLine() {
    long first = Clock.nanos();
    long previous = first;
    long granularity = Long.MAX_VALUE;
    for (int sample = 0; sample < CLOCK_SAMPLES; sample++) {
      long now = Clock.nanos();
      if (now > previous) {
        granularity = Math.min(granularity, now - previous);
      }
      previous = now;
    }
    // A clock that never ticked in that time is coarser than we can tell.
    String step = granularity == Long.MAX_VALUE ? "?" : Columns.micros(granularity);
    return "Timer granularity: ~ "
        + step
        + " us, overhead: ~ "
        + Columns.micros((previous - first) / CLOCK_SAMPLES)
        + " us";
  }
}
