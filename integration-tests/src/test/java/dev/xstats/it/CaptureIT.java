package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.it.programs.ServerStats.REQUEST;
import static dev.xstats.it.programs.ServerStats.SENT;
import static dev.xstats.it.programs.ServerStats.SIZE;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.xstats.Capture;
import dev.xstats.Registration;
import dev.xstats.StatValue;
import dev.xstats.XStats;
import dev.xstats.annotations.Counter;
import dev.xstats.annotations.StatsTable;
import dev.xstats.it.programs.Op;
import dev.xstats.it.programs.RowsStats;
import dev.xstats.it.programs.ServerStats;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The handles that keep statistics on: captures, and a table's {@code enable}. */
class CaptureIT {
  @StatsTable
  enum Late {
    @Counter
    LOAD
  }

  @BeforeEach
  void switchOffAndReset() {
    XStats.setStatsMask("none");
    SENT.read();
    XStats.reset();
  }

  private static void onAnotherThread(Runnable work) {
    CompletableFuture.runAsync(work, task -> new Thread(task).start()).join();
  }

  @Test
  void aCaptureReadsWhatHappensInsideThroughResetsAndMasks() {
    Capture outer = XStats.capture();
    ServerStats.countSent(1);
    try (Capture inner = XStats.capture()) {
      XStats.reset();
      XStats.setStatsMask("none");
      onAnotherThread(() -> ServerStats.countSent(2));
      LateStats.countLoad();
      assertThat(inner.get(SENT).count()).isEqualTo(2);
      assertThat(inner.get("Late", "LOAD").count()).isEqualTo(1);
      assertThat(inner.get(LateStats.LOAD).complete()).isTrue();
    }
    ServerStats.countSent(4);
    outer.close();
    outer.close();
    ServerStats.countSent(8);
    assertThat(outer.get(SENT).count()).isEqualTo(7);
    assertThat(outer.get(SENT).complete()).isTrue();
    assertThat(SENT.read().count()).isEqualTo(6);
    assertThat(XStats.getStatsMask()).isEqualTo("none");
  }

  @Test
  void aThreadsCaptureSeesOnlyThatThreadInTheTableAndItsInstances() {
    XStats.setStatsMask("all");
    ServerStats.recordSize(1_000);
    ServerStats.Instance earlier = ServerStats.instance("earlier");
    earlier.recordSize(1_000);
    try (Capture mine = XStats.captureThread()) {
      ServerStats.recordSize(1);
      earlier.recordSize(2);
      onAnotherThread(() -> earlier.recordSize(1_000));
      earlier.close();
      earlier.recordSize(4);
      XStats.reset();
      try (ServerStats.Instance later = ServerStats.instance("later")) {
        later.recordSize(8);
        later.countRequest(Op.PUT);
      }
      assertThat(List.of(mine.get(SIZE).sum(), mine.get(SIZE).percentile(100)))
          .isEqualTo(List.of(15L, 8L));
      assertThat(mine.get(REQUEST).by(Op.PUT).count()).isEqualTo(1);
    }
  }

  @Test
  void aCapturesExtremesAreThoseOfItsOwnEvents() {
    XStats.setStatsMask("all");
    ServerStats.recordDepth(-9_000);
    ServerStats.recordDepth(9_000);
    try (Capture all = XStats.capture();
        Capture mine = XStats.captureThread()) {
      ServerStats.recordDepth(5_000);
      XStats.reset();
      try (Capture inner = XStats.capture()) {
        ServerStats.recordDepth(7);
        onAnotherThread(() -> ServerStats.recordDepth(3));
        assertThat(extremes(inner.get(ServerStats.DEPTH))).isEqualTo(List.of(3L, 7L));
      }
      assertThat(extremes(all.get(ServerStats.DEPTH))).isEqualTo(List.of(3L, 5_000L));
      assertThat(extremes(mine.get(ServerStats.DEPTH))).isEqualTo(List.of(7L, 5_000L));
    }
    assertThat(extremes(ServerStats.DEPTH.read())).isEqualTo(List.of(3L, 7L));
  }

  private static List<Long> extremes(StatValue value) {
    return List.of(value.min(), value.max());
  }

  @Test
  void lettersOfOneTableStayOnUntilEveryHandleIsClosed() {
    Registration first = ServerStats.enable("a");
    Registration second = ServerStats.enable("AM");
    XStats.setStatsMask("none");
    first.close();
    first.close();
    ServerStats.countSent(1);
    ServerStats.recordSize(1);
    RowsStats.countHit();
    second.close();
    ServerStats.countSent(2);
    assertThat(List.of(SENT.read().count(), SIZE.read().count(), RowsStats.HIT.read().count()))
        .isEqualTo(List.of(1L, 0L, 0L));
    assertThrows(IllegalArgumentException.class, () -> ServerStats.enable("A1"));
  }
}
