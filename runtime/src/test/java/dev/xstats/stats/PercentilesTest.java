package dev.xstats.stats;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.xstats.stats.TestTable.BUCKETS;

import dev.xstats.model.Buckets;
import dev.xstats.model.Reading;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class PercentilesTest {
  private final TestTable table = new TestTable(1024);

  /** Values of one of several shapes; a few runs are long enough to fill a bucket's word. */
  private static long[] sample(SplittableRandom random) {
    int shift = random.nextInt(64);
    long typical = random.nextLong() >> shift;
    List<LongSupplier> shapes =
        List.of(
            () -> random.nextLong() >> shift,
            () -> random.nextLong() >> random.nextInt(64),
            () -> (long) Math.exp(12 + 2 * random.nextGaussian()),
            () -> random.nextInt(1_000) == 0 ? random.nextLong() : typical,
            () -> random.nextInt(-70, 70),
            () -> random.nextBoolean() ? Integer.MIN_VALUE : Integer.MAX_VALUE);
    int size = random.nextInt(25) == 0 ? 80_000 : 1 + random.nextInt(1 << random.nextInt(12));
    return LongStream.generate(shapes.get(random.nextInt(shapes.size()))).limit(size).toArray();
  }

  @Test
  void eachIsWithinTwoPercentOfTheSortedArraysAndBetweenTheExtremes() {
    SplittableRandom random = new SplittableRandom(5);
    for (int period = 0; period < 400; period++) {
      long[] values = sample(random);
      LongStream.of(values).forEach(table::recordInBuckets);
      Reading reading = table.readAndReset(BUCKETS);
      Arrays.sort(values);
      assertThat(reading.histogram().count()).isEqualTo(values.length);
      assertThat(reading.amount().sum()).isEqualTo(LongStream.of(values).sum());
      for (int permille : new int[] {0, 1, 250, 500, 900, 990, 999, 1_000, random.nextInt(1_000)}) {
        long truth = values[Math.max(0, (permille * values.length + 999) / 1_000 - 1)];
        long found = reading.percentile(permille / 10.0);
        assertWithMessage("period %s, permille %s", period, permille)
            .that((double) found)
            .isWithin(0.02 * Math.abs((double) truth))
            .of((double) truth);
        assertThat(found).isAtLeast(values[0]);
        assertThat(found).isAtMost(values[values.length - 1]);
      }
    }
  }

  @Test
  void mergingRanksEqualsRecordingInOne() {
    SplittableRandom random = new SplittableRandom(6);
    for (int job = 0; job < 150; job++) {
      List<TestTable> ranks =
          IntStream.range(0, 1 + random.nextInt(8)).mapToObj(rank -> new TestTable(1)).toList();
      for (long value : sample(random)) {
        table.recordInBuckets(value);
        ranks.get(random.nextInt(ranks.size())).recordInBuckets(value);
      }
      Reading merged =
          ranks.stream().map(rank -> rank.read(BUCKETS)).reduce(Reading::plus).orElseThrow();
      assertWithMessage("job %s", job).that(merged).isEqualTo(table.readAndReset(BUCKETS));
    }
  }

  @Test
  void mergingLiveDeadAndVirtualThreadsEqualsRecordingInOne() throws InterruptedException {
    SplittableRandom random = new SplittableRandom(7);
    TestTable one = new TestTable(1);
    for (int round = 0; round < 40; round++) {
      List<long[]> shares = List.of(sample(random), sample(random), sample(random));
      Thread dying = new Thread(() -> LongStream.of(shares.get(0)).forEach(table::recordInBuckets));
      dying.start();
      LongStream.of(shares.get(1)).forEach(table::recordInBuckets);
      LongStream.of(shares.get(2))
          .forEach(value -> table.live.store().recordShared(BUCKETS, value));
      dying.join();
      shares.stream().flatMapToLong(LongStream::of).forEach(one::recordInBuckets);
      assertThat(table.readAndReset(BUCKETS)).isEqualTo(one.readAndReset(BUCKETS));
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1_000, 1L << 40})
  void aWriterThatNeverPausesHasTheSameEventsInItsBucketsAndItsSum(long large)
      throws InterruptedException {
    AtomicBoolean stop = new AtomicBoolean();
    long[] recorded = {0};
    Thread writer =
        new Thread(
            () -> {
              while (!stop.get()) {
                table.recordInBuckets(recorded[0]++ % 2 == 0 ? 7 : large);
              }
            });
    writer.start();
    List<Reading> periods = new ArrayList<>();
    try {
      for (int reads = 0; reads < 5_000; ) {
        Reading reading = reads % 2 == 0 ? table.read(BUCKETS) : table.readAndReset(BUCKETS);
        Map<Integer, Long> buckets = reading.histogram().buckets();
        long small = buckets.getOrDefault(7, 0L);
        long others = buckets.getOrDefault(Buckets.indexOf(large), 0L);
        assertThat(reading.count()).isEqualTo(small + others);
        assertThat(reading.amount().sum()).isEqualTo(7 * small + large * others);
        if (reads % 2 == 1) {
          periods.add(reading);
        }
        reads += reads > 0 || reading.count() > 0 ? 1 : 0;
      }
    } finally {
      stop.set(true);
      writer.join();
    }
    periods.add(table.read(BUCKETS));
    assertThat(periods.stream().mapToLong(period -> period.histogram().count()).sum())
        .isEqualTo(recorded[0]);
  }

  @ParameterizedTest
  @ValueSource(longs = {1_001, 1L << 40})
  void aWriterStoppedInMidCommitHasNoneOfThatEventInItsBuckets(long last)
      throws ReflectiveOperationException {
    table.recordInBuckets(1_000);
    Reading before = table.read(BUCKETS);
    table.recordInBuckets(last);
    Field version = Cell.class.getDeclaredField("version");
    version.setAccessible(true);
    version.setLong(table.cell(), version.getLong(table.cell()) - 1);
    assertThat(table.read(BUCKETS)).isEqualTo(before);
  }

  @Test
  void bucketsSpanOnlyThePowersOfTwoThatWereUsed() {
    assertThat(table.cell().buckets.words).hasLength(1);
    table.recordInBuckets(1 << 20);
    table.recordInBuckets(1 << 22);
    assertThat(table.cell().buckets.words).hasLength(1 + 3 * 32);
    assertThat(table.cell().buckets.spilled).hasLength(1);
  }
}
