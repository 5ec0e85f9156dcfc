package dev.xstats.stats;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.stats.TestTable.COUNTER;
import static dev.xstats.stats.TestTable.VALUE;

import dev.xstats.model.Reading;
import java.lang.reflect.Field;
import java.math.BigInteger;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class StoreTest {
  private final TestTable table = new TestTable(1024);

  private static List<Long> figures(Reading reading) {
    return List.of(reading.count(), reading.sum(), reading.min(), reading.max());
  }

  private static void runAll(Thread... threads) throws InterruptedException {
    for (Thread thread : threads) {
      thread.start();
    }
    for (Thread thread : threads) {
      thread.join();
    }
  }

  @Test
  void agreesWithPlainArithmeticOverRandomValuesAndResets() {
    SplittableRandom random = new SplittableRandom(2);
    long[] edges = {
      Integer.MAX_VALUE,
      Integer.MIN_VALUE,
      1L << 31,
      -(1L << 31) - 1,
      Long.MAX_VALUE,
      Long.MIN_VALUE,
      0
    };
    for (int period = 0; period < 400; period++) {
      int shift = random.nextInt(64);
      int events = period % 40 == 0 ? 70_000 : random.nextInt(6);
      boolean shared = random.nextInt(4) == 0;
      BigInteger sum = BigInteger.ZERO;
      long min = Long.MAX_VALUE;
      long max = Long.MIN_VALUE;
      for (int i = 0; i < events; i++) {
        long value =
            random.nextInt(9) == 0
                ? edges[random.nextInt(edges.length)]
                : random.nextLong() >> shift;
        if (shared) {
          table.live.store().recordShared(VALUE, value);
        } else {
          table.record(value);
        }
        sum = sum.add(BigInteger.valueOf(value));
        min = Math.min(min, value);
        max = Math.max(max, value);
      }
      Reading peeked = table.read(VALUE);
      Reading reading = table.readAndReset(VALUE);
      assertThat(peeked).isEqualTo(reading);
      assertThat(reading.count()).isEqualTo(events);
      assertThat(reading.amount().exactSum()).isEqualTo(sum);
      assertThat(List.of(reading.lowest(), reading.highest())).isEqualTo(List.of(min, max));
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {Integer.MAX_VALUE, Integer.MIN_VALUE, -1, 0})
  void thePendingWordHoldsItsGreatestLoad(long value) {
    for (long count = 1; count <= 70_000; count++) {
      table.record(value);
      if (Math.abs(count % 32_768 - 16_384) > 16_378) {
        assertThat(figures(table.read(VALUE)))
            .isEqualTo(List.of(count, count * value, value, value));
      }
    }
  }

  @Test
  void aResetEndsSaturation() {
    table.record(Long.MAX_VALUE);
    table.record(1);
    table.live.store().countShared(COUNTER, Long.MAX_VALUE);
    table.live.store().countShared(COUNTER, Long.MAX_VALUE);
    assertThat(table.read(COUNTER).saturated()).isTrue();
    assertThat(table.read(COUNTER).count()).isEqualTo(Long.MAX_VALUE);
    assertThat(table.readAndReset(VALUE).sum()).isEqualTo(Long.MAX_VALUE);
    table.record(5);
    table.live.store().countShared(COUNTER, 5);
    assertThat(figures(table.read(VALUE))).isEqualTo(List.of(1L, 5L, 5L, 5L));
    assertThat(table.read(COUNTER).count()).isEqualTo(5);
  }

  @Test
  void aCarryAtItsLimitNeverWraps() {
    table.cell().state.carry = Integer.MAX_VALUE - 3;
    for (int i = 0; i < 8; i++) {
      table.record(Long.MAX_VALUE);
    }
    assertThat(table.readAndReset(VALUE).sum()).isEqualTo(Long.MAX_VALUE);
    table.record(Long.MAX_VALUE);
    table.record(Long.MAX_VALUE);
    assertThat(table.read(VALUE).sum()).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void aProbeThatHadFoundItsCellBeforeAResetFallsInTheNextPeriod() {
    table.record(1);
    table.record(100);
    TestTable.TestCell found = table.cell();
    assertThat(figures(table.readAndReset(VALUE))).isEqualTo(List.of(2L, 101L, 1L, 100L));
    found.add(found.state, 50);
    assertThat(figures(table.read(VALUE))).isEqualTo(List.of(1L, 50L, 50L, 50L));
    table.record(60);
    assertThat(figures(table.read(VALUE))).isEqualTo(List.of(2L, 110L, 50L, 60L));
  }

  @Test
  void aWriterStoppedInMidCommitHidesNoFinishedEvent() throws ReflectiveOperationException {
    table.record(3);
    table.record(4);
    table.record(1);
    // Takes the last commit back to its middle: version odd, the row half written.
    Field version = Cell.class.getDeclaredField("version");
    version.setAccessible(true);
    TestTable.TestCell cell = table.cell();
    version.setLong(cell, version.getLong(cell) - 1);
    cell.state.sum = -1;
    assertThat(figures(table.read(VALUE))).isEqualTo(List.of(2L, 7L, 3L, 4L));
  }

  @Test
  void aWriterStoppedInMidRaiseShowsNoMaximumWithoutItsEvent() {
    table.record(3);
    table.record(4);
    long before = table.cell().state.pending;
    table.record(9);
    assertThat(figures(table.read(VALUE))).isEqualTo(List.of(3L, 16L, 3L, 9L));
    // Takes back the last of the raise's three stores.
    table.cell().state.pending = before;
    assertThat(figures(table.read(VALUE))).isEqualTo(List.of(2L, 7L, 3L, 4L));
  }

  @Test
  void runningOutOfStackRecordsAnEventWholeOrNotAtAll() {
    table.record(1);
    for (int round = 0; round < 20; round++) {
      recordWhileUnwinding();
      Reading reading = table.read(VALUE);
      assertThat(reading.sum()).isEqualTo(1 + (reading.count() - 1) * (1L << 40));
    }
    assertThat(table.read(VALUE).count()).isGreaterThan(20);
  }

  @SuppressWarnings("InfiniteRecursion")
  private void recordWhileUnwinding() {
    try {
      recordWhileUnwinding();
    } catch (StackOverflowError e) {
      table.record(1L << 40);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWriterThatNeverPausesIsReadWhole(boolean resetting) throws InterruptedException {
    AtomicBoolean stop = new AtomicBoolean();
    Thread writer =
        new Thread(
            () -> {
              for (long value = 1; !stop.get(); value++) {
                table.record(value);
              }
            });
    writer.start();
    try {
      long before = 0;
      int enclosing = 0;
      for (int reads = 0; reads < 20_000; ) {
        Reading reading = resetting ? table.readAndReset(VALUE) : table.read(VALUE);
        long last = before + reading.count();
        if (last > before) {
          long sum = (before + 1 + last) * reading.count() / 2;
          long min = Math.min(reading.min(), before + 1);
          assertThat(figures(reading)).isEqualTo(List.of(last - before, sum, min, last));
          enclosing += min <= before ? 1 : 0;
          before = resetting ? last : 0;
        }
        reads += last > 0 ? 1 : 0;
      }
      // The old minimum stays if the writer's stores are buffered for longer than a reset lingers.
      assertThat(enclosing).isAtMost(resetting ? 20 : 0);
    } finally {
      stop.set(true);
      writer.join();
    }
  }

  @Test
  void liveThreadsInOneSlotLoseNothing() throws InterruptedException {
    TestTable oneSlot = new TestTable(1);
    Runnable work =
        () -> {
          for (int i = 0; i < 200_000; i++) {
            oneSlot.cell().counter++;
          }
        };
    runAll(new Thread(work), new Thread(work), new Thread(work));
    assertThat(oneSlot.read(COUNTER).count()).isEqualTo(600_000);
  }

  @Test
  void aThreadThatLiesAboutItsIdStillHasOneCell() throws InterruptedException {
    AtomicLong ids = new AtomicLong();
    AtomicInteger cells = new AtomicInteger();
    runAll(
        new Thread() {
          @Override
          public long getId() {
            if (ids.incrementAndGet() % 7 == 0) {
              throw new IllegalStateException();
            }
            return -ids.get();
          }

          @Override
          public void run() {
            for (int i = 0; i < 1000; i++) {
              table.cell().counter++;
            }
            cells.set(table.live.store().cellCount());
          }
        });
    assertThat(cells.get()).isEqualTo(1);
    assertThat(table.read(COUNTER).count()).isEqualTo(1000);
  }

  @Test
  void deadThreadsAreFoldedInWithoutAnyReader() throws InterruptedException {
    for (int i = 1; i <= 500; i++) {
      int value = i;
      runAll(new Thread(() -> table.record(value)));
      assertThat(table.live.store().cellCount()).isAtMost(17);
    }
    assertThat(figures(table.readAndReset(VALUE))).isEqualTo(List.of(500L, 125_250L, 1L, 500L));
    assertThat(table.live.store().cellCount()).isEqualTo(0);
    assertThat(figures(table.read(VALUE))).isEqualTo(List.of(0L, 0L, 0L, 0L));
  }

  @Test
  void aThreadThatDiesAfterAResetLeavesNoOldExtremes() throws InterruptedException {
    runAll(
        new Thread(
            () -> {
              table.record(1000);
              table.readAndReset(VALUE);
            }));
    table.record(5);
    assertThat(figures(table.read(VALUE))).isEqualTo(List.of(1L, 5L, 5L, 5L));
  }
}
