package dev.xstats.cli.render;

import static dev.xstats.cli.render.Numbers.counted;
import static dev.xstats.cli.render.Numbers.time;

import dev.xstats.cli.model.MessageSummary;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Writes the summary of a timeline's messages as text. */
public final class MessageReport {
  private final Writer out;

  MessageReport(Writer out) {
    this.out = out;
  }

  /** Describes clock skew in a sentence, for a warning or a report. */
  public static String describe(MessageSummary.Skew skew) {
    return counted(skew.count(), "receive")
        + " before the send, by up to "
        + time(skew.worst())
        + " from rank "
        + skew.from().rank()
        + " to rank "
        + skew.to().rank();
  }

  void write(MessageSummary messages) throws IOException {
    if (messages.sends() + messages.receives() == 0) {
      return;
    }
    line(
        "\nMessages: "
            + counted(messages.sends(), "send")
            + " of "
            + counted(messages.bytes(), "byte")
            + ", "
            + counted(messages.receives(), "receive"));
    if (messages.neverReceived() + messages.neverSent() > 0) {
      line(
          "Unmatched: "
              + counted(messages.neverReceived(), "send")
              + ", "
              + counted(messages.neverSent(), "receive"));
    }
    MessageSummary.Skew skew = messages.skew();
    if (skew != null) {
      line("Clock skew: " + describe(skew) + "; left out of the latencies");
    }
    if (!messages.routes().isEmpty()) {
      Grid grid = new Grid(1, List.of("LATENCY", "COUNT", "MIN", "MEAN", "P50", "P99", "MAX"));
      addLatency(grid, "within a rank", messages.withinRanks());
      addLatency(grid, "between ranks", messages.betweenRanks());
      grid.write(out);
      writeRoutes(messages.routes());
    }
  }

  private static void addLatency(Grid grid, String name, MessageSummary.Latency latency) {
    if (latency.count() > 0) {
      grid.add(
          List.of(
              name,
              Long.toString(latency.count()),
              time(latency.min()),
              time(latency.mean()),
              time(latency.percentile(50)),
              time(latency.percentile(99)),
              time(latency.max())),
          "");
    }
  }

  private void writeRoutes(List<MessageSummary.Route> routes) throws IOException {
    line("\nSlowest routes, as rank:thread");
    Grid grid = new Grid(2, List.of("FROM", "TO", "COUNT", "MEAN", "MAX"));
    for (MessageSummary.Route route : routes) {
      grid.add(
          List.of(
              route.from().rank() + ":" + route.from().groupLabel(),
              route.to().rank() + ":" + route.to().groupLabel(),
              Long.toString(route.count()),
              time(route.mean()),
              time(route.max())),
          "");
    }
    grid.write(out);
  }

  private void line(String text) throws IOException {
    out.write(text + "\n");
  }
}
