package dev.xstats.cli.model;

import dev.xstats.model.OpenCall;
import java.util.List;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * The reports of a job, merged.
 *
 * @param periodNanos the time since the last reset, or since the start
 */
public record JobSummary(
    JobRanks jobRanks,
    Spread runNanos,
    Spread periodNanos,
    List<Section> sections,
    SortedSet<String> unloadedTables,
    List<Open> openCalls) {
  /** A call that was open when its rank's report was written. */
  public record Open(int rank, OpenCall call) {}

  /** The rows of a table or, with {@code instance}, its share of them. */
  public record Section(String table, @Nullable InstanceName instance, List<RowSummary> rows) {
    public String title() {
      return "Table " + table + (instance == null ? "" : ", instance " + instance);
    }
  }
}
