package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.it.programs.ServerStats.REQUEST;
import static dev.xstats.it.programs.ServerStats.SENT;
import static dev.xstats.it.programs.ServerStats.SIZE;

import com.sun.management.ThreadMXBean;
import dev.xstats.StatValue;
import dev.xstats.XStats;
import dev.xstats.annotations.Counter;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatCategory;
import dev.xstats.annotations.StatsTable;
import dev.xstats.it.programs.Op;
import dev.xstats.it.programs.ServerStats;
import dev.xstats.it.programs.ServerStats.Instance;
import dev.xstats.it.programs.ShortLived;
import dev.xstats.it.support.Built;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The figures that a library reads for itself, whatever the application masks or resets. */
@Timeout(120)
class OwnNumbersIT {
  @StatsTable(alwaysOn = "@lend")
  @StatCategory(letter = 'L', name = "lend")
  enum Lender {
    @IntVal(category = 'L', percentiles = true)
    LOAN,
    @Counter(category = 'R')
    RETURN
  }

  @BeforeEach
  void switchOnAndReset() {
    XStats.setStatsMask("all");
    SENT.read();
    XStats.reset();
  }

  private static List<Long> figures(StatValue value) {
    return List.of(value.count(), value.sum(), value.min(), value.max());
  }

  @Test
  void aLetterThatIsAlwaysOnOutlastsMasksAndItsLifetimeOutlastsResets() {
    XStats.setStatsMask("none");
    LenderStats.recordLoan(90);
    LenderStats.countReturn();
    XStats.reset();
    LenderStats.recordLoan(2);
    XStats.snapshotAndReset();
    LenderStats.recordLoan(8);

    StatValue lifetime = LenderStats.LOAN.readLifetime();
    assertThat(figures(lifetime)).isEqualTo(List.of(3L, 100L, 2L, 90L));
    assertThat(lifetime.percentile(50)).isEqualTo(8);
    assertThat(lifetime.complete()).isTrue();
    assertThat(figures(LenderStats.LOAN.read())).isEqualTo(List.of(1L, 8L, 8L, 8L));
    assertThat(LenderStats.LOAN.lifetimeCount()).isEqualTo(3);
    assertThat(LenderStats.RETURN.lifetimeCount()).isEqualTo(0);
  }

  @Test
  void anInstanceOfEitherKindKeepsItsLifetimeThroughAReset() {
    try (Instance named = ServerStats.instance("lifetime")) {
      for (Instance instance : List.of(named, ServerStats.newInstance())) {
        instance.recordSize(90);
        instance.countRequest(Op.PUT, 2);
        XStats.reset();
        assertThat(instance.read(SIZE).count()).isEqualTo(0);
        instance.recordSize(4);
        instance.countRequest(Op.GET);

        assertThat(figures(instance.read(SIZE))).isEqualTo(List.of(1L, 4L, 4L, 4L));
        assertThat(figures(SIZE.read())).isEqualTo(List.of(1L, 4L, 4L, 4L));
        assertThat(figures(instance.readLifetime(SIZE))).isEqualTo(List.of(2L, 94L, 4L, 90L));
        assertThat(instance.readLifetime(REQUEST).by(Op.PUT).count()).isEqualTo(2);
        assertThat(instance.lifetimeCount(REQUEST)).isEqualTo(3);
      }
    }
  }

  @Test
  void aLifetimeCountAllocatesNothing() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Instance unnamed = ServerStats.newInstance();
    try (Instance named = ServerStats.instance("counted")) {
      unnamed.recordSize(1);
      named.recordSize(1);
      XStats.reset();
      long least = Long.MAX_VALUE;
      // The first round links the calls.
      for (int round = 0; round < 3; round++) {
        long before = threads.getCurrentThreadAllocatedBytes();
        long sum = SIZE.lifetimeCount() + unnamed.lifetimeCount(SIZE) + named.lifetimeCount(SIZE);
        least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        assertThat(sum).isAtLeast(4);
      }
      assertThat(least).isEqualTo(0);
    }
  }

  @Test
  void anUnnamedInstanceIsNeverListed() {
    ServerStats.newInstance().countSent(3);
    StringBuilder summary = new StringBuilder();
    ServerStats.dump(summary);

    assertThat(summary.toString()).containsMatch("SENT cnt \\(bytes\\): +3\n");
    assertThat(summary.toString()).doesNotContain("Instance");
  }

  @Test
  void anUnnamedInstanceLosesNothingToManyThreadsAndResets() throws InterruptedException {
    Instance instance = ServerStats.newInstance();
    long before = SIZE.lifetimeCount();
    Runnable work =
        () -> {
          for (int i = 0; i < 20_000; i++) {
            instance.countSent();
            instance.recordSize(i);
          }
        };
    // More threads than an instance has cells, so some must share one.
    List<Thread> writers = Stream.generate(() -> new Thread(work)).limit(100).toList();
    writers.forEach(Thread::start);
    for (Thread writer : writers) {
      XStats.reset();
      writer.join();
    }

    assertThat(instance.lifetimeCount(SENT)).isEqualTo(2_000_000);
    assertThat(figures(instance.readLifetime(SIZE)))
        .isEqualTo(List.of(2_000_000L, 19_999_000_000L, 0L, 19_999L));
    assertThat(SIZE.lifetimeCount() - before).isEqualTo(2_000_000);
  }

  @Test
  void aMillionShortLivedInstancesReadTheirOwnEventsAndLeaveNothing(@TempDir Path folder) {
    String out = Built.program(folder, ShortLived.class, "-Xmx32m").run().quietOut();

    List<Long> printed = Stream.of(out.strip().split(" ")).map(Long::valueOf).toList();
    assertThat(printed.subList(0, 2)).containsExactly(0L, 2_500_000L).inOrder();
    assertThat(printed.get(2)).isLessThan(500_000);
    assertThat(printed.get(3)).isAtMost(500);
  }
}
