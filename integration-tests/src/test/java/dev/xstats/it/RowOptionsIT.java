package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.it.programs.ServerStats.BUFFER;
import static dev.xstats.it.programs.ServerStats.DEPTH;
import static dev.xstats.it.programs.ServerStats.IN_FLIGHT;
import static dev.xstats.it.programs.ServerStats.LOOKUP;
import static dev.xstats.it.programs.ServerStats.REQUEST;
import static dev.xstats.it.programs.ServerStats.ROWS;
import static dev.xstats.it.programs.ServerStats.SERVE;
import static dev.xstats.it.programs.ServerStats.SIZE;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.xstats.Registration;
import dev.xstats.Sinks;
import dev.xstats.Snapshot;
import dev.xstats.StatValue;
import dev.xstats.TraceEvent;
import dev.xstats.XStats;
import dev.xstats.it.programs.Op;
import dev.xstats.it.programs.ServerStats;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Percentiles, sampling, labels and gauges of a generated table, read back in the same JVM. */
@Timeout(120)
@SuppressWarnings("try")
class RowOptionsIT {
  @BeforeEach
  void switchOnAndReset() {
    XStats.setStatsMask("all");
    SIZE.read();
    XStats.reset();
  }

  @Test
  void everyPercentileOfOneValueIsThatValue() {
    LongStream.range(0, 5).forEach(i -> ServerStats.recordSize(1_000_003));
    for (double percent : new double[] {0, 1, 50, 99.9, 100}) {
      assertThat(SIZE.read().percentile(percent)).isEqualTo(1_000_003);
    }
  }

  @Test
  void negativeValuesHaveAMedian() {
    LongStream.of(-900, -500, -100).forEach(ServerStats::recordSize);
    assertThat(SIZE.read().percentile(50)).isWithin(10L).of(-500L);
  }

  @Test
  void theLimitsOfALongHavePercentiles() {
    LongStream.of(0, Long.MIN_VALUE, Long.MAX_VALUE).forEach(ServerStats::recordSize);
    StatValue sizes = SIZE.read();
    assertThat(
            List.of(sizes.percentile(0), sizes.percentile(50), sizes.percentile(100), sizes.sum()))
        .isEqualTo(List.of(Long.MIN_VALUE, 0L, Long.MAX_VALUE, -1L));
  }

  @Test
  void aDifferenceHasThePercentilesOfWhatLiesBetween() {
    ServerStats.recordSize(1_000_000);
    Snapshot before = XStats.snapshot();
    LongStream.rangeClosed(1, 50).forEach(ServerStats::recordSize);
    assertThat(XStats.snapshot().minus(before).get(SIZE).percentile(100)).isEqualTo(50);
  }

  @Test
  void aRowThatLacksAnOptionSaysSoRatherThanReadZero() {
    assertThrows(IllegalStateException.class, () -> DEPTH.read().percentile(50));
    assertThrows(IllegalStateException.class, () -> DEPTH.read().by(Op.GET));
    assertThrows(IllegalArgumentException.class, () -> REQUEST.read().by(TimeUnit.DAYS));
    assertThat(SIZE.read().percentile(50)).isEqualTo(0);
  }

  @Test
  void aLabelledRowIsTheTotalOfItsPartsAndTakesNull() {
    ServerStats.countRequest(Op.GET);
    ServerStats.countRequest(Op.DELETE, 4);
    ServerStats.countRequest(null);
    ServerStats.recordRows(Op.GET, 10);
    ServerStats.recordRows(Op.PUT, 30, 2);
    StatValue requests = REQUEST.read();
    assertThat(requests.count()).isEqualTo(6);
    assertThat(requests.by(Op.DELETE).count()).isEqualTo(4);
    assertThat(requests.by(Op.PUT).count()).isEqualTo(0);
    assertThat(requests.by(null).count()).isEqualTo(1);
    StatValue rows = XStats.snapshot().get("Server", "ROWS");
    assertThat(List.of(rows.min(), rows.max(), rows.by(Op.PUT).min()))
        .isEqualTo(List.of(10L, 30L, 30L));
    assertThat(ROWS.read().by(Op.GET).percentile(99)).isEqualTo(10);
  }

  @Test
  void aSampledTimerCountsEveryCallAndTimesAboutItsShare() {
    for (int i = 0; i < 640_000; i++) {
      ServerStats.stopLookup(ServerStats.startLookup());
      Op op = i % 8 == 0 ? Op.PUT : Op.GET;
      ServerStats.stopServe(op, ServerStats.startServe(op));
    }
    StatValue lookups = LOOKUP.read();
    assertThat(lookups.count()).isEqualTo(640_000);
    assertThat(lookups.estimated()).isTrue();
    assertThat((double) lookups.sum()).isWithin(2).of(lookups.mean() * 640_000);
    // Ten standard deviations. PUT comes in the very rhythm of its sampling.
    assertThat(timed(lookups)).isWithin(1_000L).of(10_000L);
    assertThat(SERVE.read().by(Op.PUT).count()).isEqualTo(80_000);
    assertThat(timed(SERVE.read().by(Op.PUT))).isWithin(1_000L).of(10_000L);
  }

  @Test
  void aCallThatWasNotLeftToChanceStandsOnlyForItself() {
    for (int i = 0; i < 6_400; i++) {
      ServerStats.stopLookup(ServerStats.startLookup());
    }
    long hour = 3_600_000_000_000L;
    ServerStats.recordLookupNanos(hour);

    StatValue lookups = LOOKUP.read();
    assertThat(lookups.sum()).isAtLeast(hour);
    assertThat(lookups.sum()).isLessThan(2 * hour);
    assertThat(lookups.mean() * 6_401).isWithin(1).of((double) lookups.sum());
  }

  @Test
  void settingAGaugeOnManyThreadsNeverRaisesItsTotalHigher() throws InterruptedException {
    try (ServerStats.Instance instance = ServerStats.instance("set")) {
      Runnable setter =
          () -> {
            for (int i = 0; i < 200_000; i++) {
              instance.setInFlight(Op.GET, i % 2 == 0 ? 100 : 0);
            }
          };
      List<Thread> threads = Stream.generate(() -> new Thread(setter)).limit(4).toList();
      threads.forEach(Thread::start);
      for (Thread thread : threads) {
        thread.join();
      }
      assertThat(instance.read(ServerStats.IN_FLIGHT).max()).isEqualTo(100);
    }
  }

  @Test
  void aCallbackMayReadOtherGaugesAndItsOwn() {
    Registration doubled =
        ServerStats.observeBuffer(
            () ->
                XStats.snapshot().get(ServerStats.BUFFER).collected()
                    ? 2 * ServerStats.IN_FLIGHT.read().by(Op.PUT).current()
                    : 0);
    Registration source =
        ServerStats.observeInFlight(Op.PUT, () -> ServerStats.BUFFER.read().collected() ? 5 : 0);
    long level = ServerStats.BUFFER.read().current();
    doubled.close();
    source.close();

    assertThat(level).isEqualTo(10);
  }

  private static long timed(StatValue value) {
    return Long.parseLong(value.toString().replaceAll(".*estimated from (\\d+) timed.*", "$1"));
  }

  @Test
  void aSampledTimerThatStartsOrStopsWhileOffCountsNothing() {
    long[] startedOn = LongStream.generate(ServerStats::startLookup).limit(500).toArray();
    XStats.setStatsMask("none");
    long startedOff = ServerStats.startLookup();
    LongStream.of(startedOn).forEach(ServerStats::stopLookup);
    XStats.setStatsMask("all");
    ServerStats.stopLookup(startedOff);
    assertThat(LOOKUP.read().count()).isEqualTo(0);
  }

  @Test
  void aGaugeTracksWhileOffAndOutlivesAReset() {
    XStats.setStatsMask("none");
    ServerStats.addInFlight(Op.DELETE, 5);
    ServerStats.addInFlight(Op.DELETE, -2);
    XStats.reset();
    StatValue deletes = IN_FLIGHT.read().by(Op.DELETE);
    ServerStats.setInFlight(Op.DELETE, 0);
    assertThat(List.of(deletes.current(), deletes.max())).isEqualTo(List.of(3L, 5L));
    assertThat(deletes.complete()).isTrue();
  }

  @Test
  void callbacksAnswerInsteadUntilTheyAreRemoved() {
    ServerStats.setBuffer(7);
    try (Registration first = ServerStats.observeBuffer(() -> 40);
        Registration reading =
            ServerStats.observeBuffer(() -> XStats.snapshot().get(DEPTH).count() + 2)) {
      assertThat(XStats.snapshot().get(BUFFER).current()).isEqualTo(42);
    }
    assertThat(BUFFER.read().current()).isEqualTo(7);
    assertThat(BUFFER.read().max()).isAtLeast(42);
    ServerStats.setBuffer(0);
  }

  @Test
  void theSummaryShowsUnitsPartsAndPercentiles() {
    ServerStats.countSent(12);
    ServerStats.countRequest(Op.PUT, 2);
    LongStream.rangeClosed(1, 10).forEach(ServerStats::recordSize);
    ServerStats.recordLatencyNanos(1_500);
    ServerStats.addBuffer(3);
    String summary = XStats.snapshot().toString();
    ServerStats.addBuffer(-3);
    assertThat(summary)
        .contains(
            """
            0>  SENT cnt (bytes):             12
            0>  REQUEST cnt:                   2
            0>  REQUEST[GET] cnt:              0
            0>  REQUEST[PUT] cnt:              2
            0>  REQUEST[DELETE] cnt:           0
            """);
    assertThat(summary)
        .contains(
            "10  avg/min/max/total sz (bytes) = 5.500/1/10/55  p50/p90/p99/p99.9 = 5/9/10/10\n");
    assertThat(summary).contains("  p50/p90/p99/p99.9 = 1.500/1.500/1.500/1.500\n");
    assertThat(summary).containsMatch("BUFFER: +3  current/max val \\(bytes\\) = 3/\\d+\n");
    assertThat(summary).containsMatch("Total held: +3\n");
  }

  @Test
  void traceLinesEndInTheLabelAndTheInstanceAndThenThePeer() {
    Sinks.Memory sink = Sinks.memory(20);
    String mask = XStats.getTraceMask();
    try (Registration tracing = XStats.addSink(sink);
        ServerStats.Instance plain = ServerStats.instance("eth0");
        ServerStats.Instance odd = ServerStats.instance("},  node = 9\n")) {
      XStats.setTraceMask("all");
      ServerStats.countRequest(Op.GET);
      ServerStats.countRequest(Op.GET, -1);
      plain.countSent(3);
      ServerStats.recordRows(null, 8, -1);
      ServerStats.XStatsLink.recordRows(plain, Op.PUT, 8, 3, "A.java", 7);
      odd.recordLatencyNanos(-5);
      plain.addBuffer(4);
      plain.addBuffer(-4);
      ServerStats.stopLookup(ServerStats.startLookup());
    } finally {
      XStats.setTraceMask(mask);
    }
    List<TraceEvent> events = sink.events();
    assertThat(events.stream().limit(7).map(TraceEvent::message).toList())
        .containsExactly(
            "REQUEST  {GET}",
            "SENT: cnt =      3  {@eth0}",
            "ROWS: val =      8  {(other)},  node = -1",
            "ROWS: val =      8  {PUT @eth0},  node = 3",
            "LATENCY: time =  0.000us  {@\\u007d,  node \\u003d 9\\n}",
            "BUFFER: val =      4  {@eth0}",
            "BUFFER: val =      0  {@eth0}")
        .inOrder();
    assertThat(events.get(3).label()).hasValue("PUT");
    assertThat(events.get(3).instance()).hasValue("eth0");
    assertThat(events.get(3).line()).contains("[A.java:7]");
    assertThat(events.get(7).row()).hasValue("LOOKUP");
    assertThat(LOOKUP.read().estimated()).isFalse();
  }

  @Test
  void warmProbesAllocateNothing() {
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    try (ServerStats.Instance instance = ServerStats.instance("eth0")) {
      for (int round = 0; round < 5; round++) {
        XStats.reset();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 50_000; i++) {
          ServerStats.countRequest(Op.GET);
          ServerStats.recordSize(i);
          ServerStats.stopLookup(ServerStats.startLookup());
          instance.recordRows(Op.PUT, i);
          instance.addBuffer(0);
        }
        least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
      }
    }
    assertThat(least).isEqualTo(0);
  }
}
