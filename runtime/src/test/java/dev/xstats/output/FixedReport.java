package dev.xstats.output;

import dev.xstats.host.ThisProcess;
import dev.xstats.model.RunState;
import dev.xstats.model.Statistics;
import java.util.List;

/** A report of this process with no tables, whose JSON has its text as a note. */
record FixedReport(String asText) implements Report {
  @Override
  public String asJson(boolean isFinal) {
    return JsonReport.of(
        ThisProcess.origin(0, 1),
        new RunState(
            0, 0, 0, "all", "none", 0, 0, List.of(), List.of(asText), List.of(), List.of()),
        new Statistics(0, List.of(), List.of()),
        isFinal);
  }

  @Override
  public String asMetrics(String fileName, boolean isFinal) {
    return PrometheusText.of(ThisProcess.origin(0, 1), fileName, List.of(), isFinal);
  }
}
