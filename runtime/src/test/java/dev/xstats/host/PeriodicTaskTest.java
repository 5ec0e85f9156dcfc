package dev.xstats.host;

import static com.google.common.truth.Truth.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PeriodicTaskTest {
  private static final long SECOND = 1_000_000_000;

  private final List<Long> reportedAt = new ArrayList<>();
  private long now = Long.MAX_VALUE - 2 * SECOND;
  private PeriodicTask ticker;

  @Test
  void oneReportFollowsAStallNotFive() {
    long start = now;
    Runnable report =
        () -> {
          now += reportedAt.size() == 2 ? 5 * SECOND : SECOND / 10;
          reportedAt.add((now - start) / (SECOND / 10));
          if (reportedAt.size() == 5) {
            ticker.stop();
          }
        };
    // The sleeper wakes early, as a parked thread may.
    ticker =
        new PeriodicTask(
            Duration.ofSeconds(1),
            () -> now,
            nanos -> now += (nanos + 1) / 2,
            report,
            new FailureWarning("", ""));
    ticker.run();
    assertThat(reportedAt).containsExactly(11L, 21L, 80L, 91L, 101L).inOrder();
  }
}
