package dev.xstats.cli.render;

import dev.xstats.cli.model.SlowCall;
import dev.xstats.cli.model.SpanName;
import dev.xstats.text.Escapes;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Writes slow calls as text, grouped by cause. */
public final class SlowCallReport {
  private static final int MOST_FRAMES = 12;

  /** A time before this counts from the start of a run, as a Projections set's do. */
  private static final long EARLIEST_WALL_CLOCK = TimeUnit.DAYS.toNanos(3650);

  private SlowCallReport() {}

  public static void write(SlowCall.Found found, Writer out) throws IOException {
    List<SlowCall> calls = found.longest();
    out.write(
        Numbers.counted(found.count(), "slow call")
            + (found.threshold() > 0
                ? ", of at least " + Numbers.time(found.threshold())
                : ", of over five times the mean for the name")
            + (calls.size() < found.count() ? "; here are the longest " + calls.size() : "")
            + (found.isEstimate()
                ? ". Calls were timed by a tick, and their lengths are estimates.\n"
                : "\n"));
    Map<SlowCall.Cause, List<SlowCall>> groups =
        calls.stream()
            .collect(
                Collectors.groupingBy(SlowCall::cause, LinkedHashMap::new, Collectors.toList()));
    for (Map.Entry<SlowCall.Cause, List<SlowCall>> group : groups.entrySet()) {
      String words = group.getKey().words;
      out.write(
          "\n"
              + Character.toUpperCase(words.charAt(0))
              + words.substring(1)
              + " ("
              + group.getValue().size()
              + ")\n");
      for (SlowCall call : group.getValue()) {
        out.write(
            "  "
                + Numbers.time(call.length())
                + "  "
                + Escapes.oneLine(call.name().text())
                + (call.isOpen() ? "  (still open)" : "")
                + "\n");
        for (String line : details(call)) {
          out.write("    " + Escapes.oneLine(line) + "\n");
        }
      }
    }
  }

  private static List<String> details(SlowCall call) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "began "
            + (call.start() < EARLIEST_WALL_CLOCK
                ? "at " + Numbers.time(call.start())
                : Instant.ofEpochMilli(call.start() / 1_000_000))
            + " on rank "
            + call.thread().rank()
            + ", thread "
            + call.threadId()
            + " ("
            + call.thread().name()
            + ")");
    lines.addAll(annotations(call));
    if (!call.callers().isEmpty()) {
      lines.add(
          "called by: "
              + call.callers().stream().map(SpanName::text).collect(Collectors.joining(" < ")));
    }
    if (call.inside().stream().anyMatch(part -> !part.name().equals(call.name()))) {
      lines.add("time inside:");
      call.inside()
          .forEach(
              part ->
                  lines.add(
                      "  "
                          + Numbers.time(part.nanos())
                          + "  "
                          + part.name().text()
                          + (part.name().equals(call.name()) ? " itself" : "")));
    }
    lines.addAll(evidence(call));
    SlowCall.Look look = call.look();
    if (look != null) {
      look.stack().stream().limit(MOST_FRAMES).forEach(frame -> lines.add("  at " + frame));
      if (look.stack().size() > MOST_FRAMES) {
        lines.add(
            "  and "
                + (look.stack().size() - MOST_FRAMES)
                + " more, on the page and in the timeline");
      }
    }
    return lines;
  }

  static List<String> annotations(SlowCall call) {
    return call.annotations().stream().map(each -> each.name() + " = " + each.value()).toList();
  }

  /** What shows the cause, but for the stack. */
  static List<String> evidence(SlowCall call) {
    List<String> lines = new ArrayList<>();
    if (call.cpuNanos() >= 0) {
      lines.add("CPU time: " + Numbers.time(call.cpuNanos()));
    }
    if (!call.pauses().isEmpty()) {
      lines.add(
          "JVM pause: "
              + Numbers.time(call.pausedNanos())
              + (call.pauses().size() > 1
                  ? " in " + call.pauses().size() + ", the longest for "
                  : " for ")
              + call.pauses().get(0).cause());
    }
    SlowCall.Look look = call.look();
    if (look != null) {
      lines.add(
          "after "
              + Numbers.time(look.open())
              + " its thread was "
              + look.state()
              + (look.lock().isEmpty() ? "" : " on " + look.lock())
              + (look.owner().isEmpty() ? "" : ", held by " + look.owner()));
    }
    return lines;
  }
}
