package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.xstats.Snapshot;
import dev.xstats.StatRow;
import dev.xstats.StatValue;
import dev.xstats.XStats;
import dev.xstats.it.programs.RowsStats;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What generated probes record, read back in the same JVM. */
@Timeout(120)
class RecordingIT {
  @BeforeEach
  void switchOnAndReset() {
    XStats.setStatsMask("all");
    RowsStats.HIT.read();
    XStats.reset();
  }

  private static List<Long> figures(StatValue value) {
    return List.of(value.count(), value.sum(), value.min(), value.max());
  }

  private static List<Thread> startSixteenWriters() {
    Runnable work =
        () -> {
          for (int value = 1; value <= 100_000; value++) {
            RowsStats.recordSize(value);
            RowsStats.countHit();
          }
        };
    List<Thread> writers = Stream.generate(() -> new Thread(work)).limit(16).toList();
    writers.forEach(Thread::start);
    return writers;
  }

  @Test
  void sixteenThreadsAreExactAndCountsNeverFall() {
    List<Thread> writers = startSixteenWriters();
    Snapshot previous = XStats.snapshot();
    while (writers.stream().anyMatch(Thread::isAlive)) {
      Snapshot next = XStats.snapshot();
      for (StatRow row : List.of(RowsStats.SIZE, RowsStats.HIT)) {
        assertThat(next.get(row).count()).isAtLeast(previous.get(row).count());
      }
      previous = next;
    }
    assertThat(figures(RowsStats.SIZE.read()))
        .isEqualTo(List.of(1_600_000L, 80_000_800_000L, 1L, 100_000L));
    assertThat(RowsStats.HIT.read().count()).isEqualTo(1_600_000);
  }

  @Test
  void resettingSnapshotsAddUpToWhatWasRecorded() {
    List<Thread> writers = startSixteenWriters();
    long count = 0;
    long sum = 0;
    long hits = 0;
    for (boolean last = false; !last; ) {
      last = writers.stream().noneMatch(Thread::isAlive);
      Snapshot interval = XStats.snapshotAndReset();
      StatValue sizes = interval.get(RowsStats.SIZE);
      assertThat(sizes.hasMinMax()).isEqualTo(sizes.count() > 0);
      assertThat(sizes.sum()).isAtLeast(sizes.min() * sizes.count());
      assertThat(sizes.sum()).isAtMost(sizes.max() * sizes.count());
      count += sizes.count();
      sum += sizes.sum();
      hits += interval.get(RowsStats.HIT).count();
    }
    assertThat(List.of(count, sum, hits))
        .isEqualTo(List.of(1_600_000L, 80_000_800_000L, 1_600_000L));
  }

  @Test
  void onlyWhatHappensWhileOnIsCounted() {
    XStats.setStatsMask("none");
    for (int i = 0; i < 1_000_000; i++) {
      RowsStats.countHit();
    }
    long startedOff = RowsStats.startWait();
    XStats.setStatsMask("AS");
    RowsStats.stopWait(startedOff);
    for (int i = 0; i < 10; i++) {
      RowsStats.countHit();
    }
    long startedOn = RowsStats.startWait();
    XStats.setStatsMask("none");
    RowsStats.stopWait(startedOn);
    assertThat(RowsStats.HIT.read().count()).isEqualTo(10);
    assertThat(RowsStats.WAIT.read().count()).isEqualTo(0);
  }

  @Test
  void aThreadInACompiledLoopSeesTheSwitch() throws InterruptedException {
    XStats.setStatsMask("none");
    CountDownLatch hot = new CountDownLatch(1);
    CompletableFuture<Boolean> switched = new CompletableFuture<>();
    Thread spinner =
        new Thread(
            () -> {
              for (long spins = 0; RowsStats.startWait() == 0; spins++) {
                if (spins == 500_000_000) {
                  hot.countDown();
                }
              }
              // An event that races with the switch may fall on either side of it.
              switched.join();
              RowsStats.recordWaitNanos(1);
            });
    spinner.setDaemon(true);
    spinner.start();
    hot.await();
    XStats.setStatsMask("S");
    switched.complete(true);
    spinner.join();
    assertThat(RowsStats.WAIT.read().count()).isEqualTo(1);
  }

  @Test
  void aRowThatWasOffSaysSo() {
    XStats.setStatsMask("A");
    XStats.reset();
    Snapshot before = XStats.snapshot();
    XStats.setStatsMask("AS");
    for (Snapshot snapshot : List.of(XStats.snapshot(), XStats.snapshot().minus(before))) {
      assertThat(snapshot.get(RowsStats.HIT).complete()).isTrue();
      assertThat(snapshot.get(RowsStats.WAIT).complete()).isFalse();
      assertThat(snapshot.get(RowsStats.WAIT).collected()).isTrue();
      assertThat(snapshot.get(RowsStats.SIZE).collected()).isFalse();
      assertThat(snapshot.toString())
          .contains("0> Counted for part of the time: S\n0> Not counted, masked off: P\n");
    }
  }

  @Test
  void aBadMaskThrowsAndLeavesTheOldOne() {
    XStats.setStatsMask("p,g");
    assertThrows(IllegalArgumentException.class, () -> XStats.setStatsMask("G1"));
    assertThat(XStats.getStatsMask()).isEqualTo("GP");
  }

  @Test
  void sumsSaturateAndCountsPassThirtyTwoBits() {
    for (int i = 0; i < 3; i++) {
      RowsStats.recordSize(Long.MAX_VALUE / 2 + 1);
    }
    RowsStats.countHit((1L << 31) + 5);
    assertThat(RowsStats.SIZE.read().saturated()).isTrue();
    assertThat(RowsStats.SIZE.read().sum()).isEqualTo(Long.MAX_VALUE);
    assertThat(RowsStats.SIZE.read().mean()).isEqualTo(0x1p62);
    assertThat(RowsStats.HIT.read().count()).isEqualTo(2_147_483_653L);
    RowsStats.countHit(Long.MAX_VALUE);
    RowsStats.countHit();
    assertThat(RowsStats.HIT.read().saturated()).isTrue();
    assertThat(RowsStats.HIT.read().count()).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void negativeAndEmptyRowsShowNoSentinel() {
    LongStream.of(-5, 0, 10).forEach(RowsStats::recordWaitNanos);
    LongStream.of(-7, -3).forEach(RowsStats::recordSize);
    assertThat(figures(RowsStats.WAIT.read())).isEqualTo(List.of(3L, 10L, 0L, 10L));
    assertThat(figures(RowsStats.SIZE.read())).isEqualTo(List.of(2L, -10L, -7L, -3L));
    assertThat(figures(RowsStats.UNUSED.read())).isEqualTo(List.of(0L, 0L, 0L, 0L));
    assertThat(RowsStats.UNUSED.read().mean()).isEqualTo(0.0);
    StringBuilder text = new StringBuilder();
    RowsStats.dump(text);
    assertThat(text.toString())
        .contains(
            """
            0>  SIZE:                          2  avg/min/max/total sz = -5.000/-7/-3/-10
            0>  WAIT:                          3  avg/min/max/total time (us) = 0.003/0.000/0.010/0.010
            0>  UNUSED:                        0
            """);
  }

  @Test
  void aTimerMayStopOnAnotherThread() {
    long before = System.nanoTime();
    long start = RowsStats.startWait();
    CompletableFuture.runAsync(() -> RowsStats.stopWait(start)).join();
    long outer = System.nanoTime() - before;
    assertThat(RowsStats.WAIT.read().count()).isEqualTo(1);
    assertThat(RowsStats.WAIT.read().sum()).isAtMost(outer);
  }

  @Test
  void aDifferenceSpansResetsAndHasNoExtremes() {
    RowsStats.recordSize(100);
    Snapshot before = XStats.snapshot();
    RowsStats.recordSize(2);
    XStats.reset();
    RowsStats.recordSize(3);
    Snapshot after = XStats.snapshot();
    StatValue between = after.minus(before).get(RowsStats.SIZE);
    assertThat(figures(between)).isEqualTo(List.of(2L, 5L, 0L, 0L));
    assertThat(between.hasMinMax()).isFalse();
    assertThat(before.get(RowsStats.SIZE).sum()).isEqualTo(100);
    assertThrows(IllegalArgumentException.class, () -> before.minus(after));
  }

  @Test
  void twoTablesWithOneSimpleNameAreToldApart() {
    RowsStats.countHit(1);
    dev.xstats.it.programs.other.RowsStats.countHit(2);
    Snapshot snapshot = XStats.snapshot();
    assertThat(snapshot.get("dev.xstats.it.programs.Rows", "HIT").count()).isEqualTo(1);
    assertThat(snapshot.get("dev.xstats.it.programs.other.Rows", "HIT").count()).isEqualTo(2);
    assertThat(snapshot.toString())
        .contains("0> Table dev.xstats.it.programs.Rows:\n0>  HIT cnt:                       1\n");
    assertThat(snapshot.toString())
        .contains(
            "0> Table dev.xstats.it.programs.other.Rows:\n0>  HIT cnt:                       2\n");
    var refusal = assertThrows(IllegalArgumentException.class, () -> snapshot.get("Rows", "HIT"));
    assertThat(refusal).hasMessageThat().contains("dev.xstats.it.programs.other.Rows");
  }

  @Test
  void theCommonPoolKeepsOneCellForEachThread() throws ReflectiveOperationException {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    Set<Object> cells = ConcurrentHashMap.newKeySet();
    var mine = Class.forName(RowsStats.class.getName() + "$Cell").getDeclaredMethod("mine");
    mine.setAccessible(true);
    for (int burst = 0; burst < 100; burst++) {
      Callable<Boolean> task =
          () -> {
            RowsStats.countHit();
            threads.add(Thread.currentThread());
            return cells.add(mine.invoke(null));
          };
      ForkJoinPool.commonPool().invokeAll(Collections.nCopies(1000, task));
      assertThat(ForkJoinPool.commonPool().awaitQuiescence(1, TimeUnit.MINUTES)).isTrue();
    }
    assertThat(RowsStats.HIT.read().count()).isEqualTo(100_000);
    assertThat(cells).hasSize(threads.size());
  }

  @Test
  void probesAllocateNothingEvenAfterAReset() {
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    // Linking a call allocates once, whenever it first runs; a probe that allocates does so always.
    for (int round = 0; round < 5; round++) {
      XStats.reset();
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 100_000; i++) {
        RowsStats.countHit();
        RowsStats.countHit(i);
        RowsStats.recordSize(i);
        RowsStats.stopWait(RowsStats.startWait());
      }
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    assertThat(least).isEqualTo(0);
  }
}
