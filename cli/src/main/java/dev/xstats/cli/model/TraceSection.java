package dev.xstats.cli.model;

import java.util.List;

/** One table of the trace report, such as that of the puts. */
public record TraceSection(String title, Unit unit, List<Row> rows) {
  /**
   * The events of one type at one source line.
   *
   * @param calls the event count, or for GASNet's barriers the mean count of a thread
   * @param showsCalls false where that mean would stand above exact counts of the threads
   */
  public record Row(
      Position position,
      String type,
      long peer,
      Figures figures,
      double calls,
      boolean showsCalls,
      List<ThreadRow> threads) {}

  /** One thread's share of a row. */
  public record ThreadRow(String label, Figures figures) {}
}
