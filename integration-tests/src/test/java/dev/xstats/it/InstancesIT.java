package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.it.programs.ServerStats.BUFFER;
import static dev.xstats.it.programs.ServerStats.REQUEST;
import static dev.xstats.it.programs.ServerStats.SENT;
import static dev.xstats.it.programs.ServerStats.SIZE;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.xstats.Registration;
import dev.xstats.Snapshot;
import dev.xstats.StatValue;
import dev.xstats.XStats;
import dev.xstats.it.programs.Op;
import dev.xstats.it.programs.RowsStats;
import dev.xstats.it.programs.ServerStats;
import dev.xstats.it.programs.ServerStats.Instance;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A table's instances, read back in the same JVM. */
@Timeout(120)
class InstancesIT {
  @BeforeEach
  void switchOnAndReset() {
    XStats.setStatsMask("all");
    SENT.read();
    XStats.reset();
  }

  private static String summary() {
    StringBuilder text = new StringBuilder();
    ServerStats.dump(text);
    return text.toString();
  }

  @Test
  void aClosedInstanceStaysInTheTotalAndItsNameIsFreeAgain() {
    Instance first = ServerStats.instance("eth0");
    try (Instance second = ServerStats.instance("eth1")) {
      first.countSent(3);
      second.countSent(5);
      first.close();
      try (Instance again = ServerStats.instance("eth0")) {
        assertThat(again.read(SENT).count()).isEqualTo(0);
        assertThat(first.read(SENT).count()).isEqualTo(3);
        assertThat(second.read(SENT).count()).isEqualTo(5);
        assertThat(SENT.read().count()).isEqualTo(8);
      }
    }
    assertThat(SENT.read().count()).isEqualTo(8);
    assertThat(summary()).doesNotContain("Instance eth");
  }

  @Test
  void anEventAfterClosingGoesToTheTable() {
    Instance closed = ServerStats.instance("eth0");
    closed.countSent(1);
    closed.close();
    closed.close();
    closed.countSent(10);
    closed.recordSize(4);
    assertThat(closed.read(SENT).count()).isEqualTo(1);
    assertThat(List.of(SENT.read().count(), SIZE.read().sum())).isEqualTo(List.of(11L, 4L));
  }

  @Test
  void oneNameIsOneInstanceUntilEachHolderHasClosedIt() {
    try (Instance second = ServerStats.instance("db");
        Instance tagged = ServerStats.instance("db", Map.of("role", "replica"))) {
      try (Instance first = ServerStats.instance("db", Map.of())) {
        first.countSent(1);
      }
      second.countSent(2);
      tagged.countSent(4);
      assertThat(second.read(SENT).count()).isEqualTo(3);
      assertThat(tagged.read(SENT).count()).isEqualTo(4);
    }
  }

  @Test
  void aCollectedInstanceIsClosed() {
    ServerStats.instance("dropped").recordSize(9);
    while (summary().contains("Instance dropped")) {
      System.gc();
    }
    assertThat(List.of(SIZE.read().count(), SIZE.read().max())).isEqualTo(List.of(1L, 9L));
  }

  @Test
  void aResetStartsAnInstancesPeriodToo() {
    try (Instance instance = ServerStats.instance("eth0")) {
      instance.recordSize(1_000);
      Snapshot before = XStats.snapshotAndReset();
      instance.recordSize(7);
      ServerStats.recordSize(9);
      StatValue own = instance.read(SIZE);
      assertThat(List.of(own.count(), own.max(), own.percentile(99)))
          .isEqualTo(List.of(1L, 7L, 7L));
      assertThat(XStats.snapshot().minus(before).get(SIZE).sum()).isEqualTo(16);
    }
    assertThat(List.of(SIZE.read().min(), SIZE.read().max())).isEqualTo(List.of(7L, 9L));
  }

  @Test
  void theSummaryNamesEachInstanceAndKeepsItsTextText() {
    Map<String, String> tags = new HashMap<>(Map.of("zone", "b\n0> Table X:", "app", "db"));
    try (Instance tagged = ServerStats.instance("eth0", tags);
        Instance unnamed = ServerStats.instance(null)) {
      tags.clear();
      tagged.countRequest(Op.PUT, 2);
      unnamed.countSent();
      assertThat(summary())
          .contains(
              """
              0> Instance eth0 {app=db, zone=b\\n0> Table X:} of dev.xstats.it.programs.Server:
              0>  REQUEST cnt:                   2
              0>  REQUEST[PUT] cnt:              2
              0> Instance null of dev.xstats.it.programs.Server:
              0>  SENT cnt (bytes):              1
              """);
    }
  }

  @Test
  void aTablesGaugeIsTheSumOfItsInstancesAndDropsTheirCallbacks() {
    long before = BUFFER.read().current();
    try (Instance first = ServerStats.instance("a");
        Instance second = ServerStats.instance("b")) {
      first.setBuffer(30);
      first.setBuffer(10);
      Registration unused = second.observeBuffer(() -> 5);
      assertThat(List.of(first.read(BUFFER).current(), first.read(BUFFER).max()))
          .isEqualTo(List.of(10L, 30L));
      assertThat(second.read(BUFFER).current()).isEqualTo(5);
      assertThat(BUFFER.read().current()).isEqualTo(before + 15);
      first.addBuffer(-10);
    }
    assertThat(BUFFER.read().current()).isEqualTo(before);
  }

  @Test
  void aHoldersCallbacksGoWithItThoughAnotherKeepsTheInstance() {
    try (Instance keeper = ServerStats.instance("shared")) {
      Instance passing = ServerStats.instance("shared");
      passing.observeBuffer(() -> 7);
      assertThat(keeper.read(ServerStats.BUFFER).current()).isEqualTo(7);
      passing.close();
      assertThat(keeper.read(ServerStats.BUFFER).current()).isEqualTo(0);
    }
  }

  @Test
  void namesThatAReportCouldNotTellApartAreOneInstance() {
    String tag = "k".repeat(1000);
    try (Instance first = ServerStats.instance("ab\ud83d", Map.of(tag + "1", ""));
        Instance second = ServerStats.instance("ab\ud83e", Map.of(tag + "2", ""))) {
      first.countSent(3);
      assertThat(second.read(SENT).count()).isEqualTo(3);
    }
  }

  @Test
  void aRowOfAnotherTableIsRefused() {
    try (Instance instance = ServerStats.instance("eth0")) {
      assertThrows(IllegalArgumentException.class, () -> instance.read(RowsStats.HIT));
    }
  }

  @Test
  void closingAndResettingUnderWritersLosesNothing() {
    AtomicReference<Instance> current = new AtomicReference<>(ServerStats.instance("c"));
    Runnable work =
        () -> {
          for (int i = 1; i <= 500_000; i++) {
            Instance instance = current.get();
            instance.countRequest(Op.GET);
            instance.recordSize(i & 1023);
          }
        };
    List<Thread> writers = Stream.generate(() -> new Thread(work)).limit(4).toList();
    writers.forEach(Thread::start);
    long requests = 0;
    long sizes = 0;
    boolean last = false;
    for (int turn = 0; !last; turn++) {
      last = writers.stream().noneMatch(Thread::isAlive);
      current.getAndSet(ServerStats.instance("c" + turn)).close();
      if (last || turn % 3 == 0) {
        Snapshot interval = XStats.snapshotAndReset();
        requests += interval.get(REQUEST).by(Op.GET).count();
        sizes += interval.get(SIZE).count();
      }
    }
    current.get().close();
    assertThat(List.of(requests, sizes)).isEqualTo(List.of(2_000_000L, 2_000_000L));
  }
}
