package dev.xstats.benchmarks;

import dev.xstats.Registration;
import dev.xstats.XStats;
import dev.xstats.annotations.Profiled;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.iq80.leveldb.DB;
import org.iq80.leveldb.Options;
import org.iq80.leveldb.impl.Iq80DBFactory;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * The case study's puts into a new database. Short runs of the variants are interleaved on it, so
 * that all meet the same compactions. The bare variant runs twice, and the difference is the noise.
 */
@State(Scope.Benchmark)
public abstract class LevelDbPuts {
  private static final int BATCH = 20;

  /**
   * A round is left out if one variant took this many times as long as another, as after a
   * collection.
   */
  private static final int MOST_UNEVEN = 3;

  private static final int KEY_BYTES = 16;
  private static final int VALUE_BYTES = 100;

  /** A seventh of the load in each iteration, in which the writer waits for compactions. */
  public static class LevelDbSustained extends LevelDbPuts {
    public LevelDbSustained() {
      super(215_000, new Options());
    }
  }

  /** The worst case: a write buffer that never fills, so that a put never waits. */
  public static class LevelDbInMemory extends LevelDbPuts {
    public LevelDbInMemory() {
      super(100_000, new Options().writeBufferSize(Integer.MAX_VALUE));
    }
  }

  /** The nanoseconds that each variant took in an iteration, and how often each ran. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Laps {
    public long laps;
    public long baseUninstrumented;
    public long uninstrumentedAgain;
    public long maskedOff;
    public long statisticsOn;
    public long micrometer;
    public long slowCallsOn;
  }

  private final int puts;
  private final File folder;
  private final DB db;
  private final Path files;
  private final Registration recording;
  private final Timer timer =
      Timer.builder("put").publishPercentiles(0.5, 0.99).register(new SimpleMeterRegistry());
  private final DistributionSummary sizes = Peers.micrometerSummary("size");

  @SuppressWarnings("this-escape") // The reference is not called until the benchmark runs.
  private final List<Put> variants =
      List.of(
          DB::put,
          DB::put,
          LevelDbPuts::putMaskedOff,
          LevelDbPuts::putWithStatistics,
          this::putWithMicrometer,
          LevelDbPuts::putWithSlowCalls);

  private final long[] nanos = new long[variants.size()];
  private final List<Integer> order = Arrays.asList(0, 1, 2, 3, 4, 5);
  private final Random shuffler = new Random(1);
  private final SplittableRandom contents = new SplittableRandom(1);
  private final byte[][] keys = new byte[BATCH][];
  private final byte[][] values = new byte[BATCH][];
  private long putsOfEach;

  LevelDbPuts(int puts, Options options) {
    this.puts = puts;
    try {
      folder = Files.createTempDirectory("xstats-leveldb").toFile();
      db = Iq80DBFactory.factory.open(folder, options);
      files = Files.createTempDirectory("xstats-benchmark");
      recording =
          XStats.startRecording(
              Map.of(
                  "profiledir",
                  files.toString(),
                  "profiletick",
                  "1ms",
                  "timelinefile",
                  files + "/run.pftrace",
                  "slowerthan",
                  "5ms",
                  "tracemask",
                  "L"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Benchmark
  public void inTurn(Laps laps) {
    for (int done = 0; done < puts; done += BATCH * order.size()) {
      takeTurns(laps);
    }
  }

  private void takeTurns(Laps laps) {
    Collections.shuffle(order, shuffler);
    for (int variant : order) {
      Arrays.setAll(keys, i -> randomBytes(KEY_BYTES));
      Arrays.setAll(values, i -> randomBytes(VALUE_BYTES));
      nanos[variant] = time(variants.get(variant));
    }
    putsOfEach += BATCH;
    LongSummaryStatistics turn = Arrays.stream(nanos).summaryStatistics();
    if (turn.getMax() <= MOST_UNEVEN * turn.getMin()) {
      laps.baseUninstrumented += nanos[0];
      laps.uninstrumentedAgain += nanos[1];
      laps.maskedOff += nanos[2];
      laps.statisticsOn += nanos[3];
      laps.micrometer += nanos[4];
      laps.slowCallsOn += nanos[5];
      laps.laps += BATCH;
    }
  }

  private byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    contents.nextBytes(bytes);
    return bytes;
  }

  private interface Put {
    void into(DB db, byte[] key, byte[] value);
  }

  private long time(Put put) {
    long start = System.nanoTime();
    for (int i = 0; i < BATCH; i++) {
      put.into(db, keys[i], values[i]);
    }
    return System.nanoTime() - start;
  }

  private static void putMaskedOff(DB db, byte[] key, byte[] value) {
    long start = StoredStats.startMaskedPut();
    db.put(key, value);
    StoredStats.stopMaskedPut(start);
    StoredStats.recordMaskedSize(key.length + value.length);
  }

  private static void putWithStatistics(DB db, byte[] key, byte[] value) {
    long start = StoredStats.startPut();
    db.put(key, value);
    StoredStats.stopPut(start);
    StoredStats.recordSize(key.length + value.length);
  }

  /** With rows, a profile by ticks, and a timeline of slow calls. */
  @Profiled(category = 'L')
  private static void putWithSlowCalls(DB db, byte[] key, byte[] value) {
    long start = StoredStats.startWatchedPut();
    db.put(key, value);
    StoredStats.stopWatchedPut(start);
    StoredStats.recordWatchedSize(key.length + value.length);
  }

  private void putWithMicrometer(DB db, byte[] key, byte[] value) {
    long start = System.nanoTime();
    db.put(key, value);
    timer.record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
    sizes.record(key.length + value.length);
  }

  @TearDown
  public void closeAndCheckTotals() throws IOException {
    db.close();
    recording.close();
    Folders.delete(files);
    Iq80DBFactory.factory.destroy(folder, new Options());
    List<Long> counted =
        List.of(
            StoredStats.PUT.read().count(), timer.count(), StoredStats.MASKED_PUT.read().count());
    if (!counted.equals(List.of(putsOfEach, putsOfEach, 0L))) {
      throw new IllegalStateException(putsOfEach + " puts, but the counts are " + counted);
    }
  }
}
