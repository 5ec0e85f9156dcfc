package dev.xstats.cli.analyze;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Dialect;
import dev.xstats.cli.model.Figures;
import dev.xstats.cli.model.Identity;
import dev.xstats.cli.model.Position;
import dev.xstats.cli.model.ThreadId;
import dev.xstats.cli.model.TraceEvent;
import dev.xstats.cli.model.TraceSection;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RowBudgetTest {
  private static TraceSummary summaryOfManyThreads(boolean byThread) {
    TraceQuery query =
        new TraceQuery(
            Set.of(Traffic.PUT), false, Set.of(), Set.of(), List.of(), byThread, false, false);
    TraceSummary summary = new TraceSummary(query, new RowBudget(10));
    summary.beginFile("trace.txt");
    for (int id = 1; id <= 1000; id++) {
      ThreadId thread = new ThreadId(0, id);
      summary.identity(new Identity(Dialect.XSTATS, thread, id, "XStats", 1));
      summary.region(Dialect.XSTATS, thread, true);
      summary.region(Dialect.XSTATS, thread, false);
      summary.event(
          new TraceEvent(
              Dialect.XSTATS,
              thread,
              Position.UNKNOWN,
              'P',
              "PUT",
              TraceEvent.Shape.NUMBER,
              2,
              TraceEvent.NO_PEER));
    }
    return summary;
  }

  @Test
  void threadsCostNothingUnlessTheyAreListed() {
    TraceSection puts = summaryOfManyThreads(false).sections(notice -> {}).get(0);
    assertThat(puts.rows().get(0).figures()).isEqualTo(new Figures(2, 2, 2000, 1000));
  }

  @Test
  void namesTheLimitThatWasPassed() {
    BadInputException failure =
        assertThrows(BadInputException.class, () -> summaryOfManyThreads(true));
    assertThat(failure).hasMessageThat().contains("more than 10 rows");
  }
}
