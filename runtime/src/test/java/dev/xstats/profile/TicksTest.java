package dev.xstats.profile;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.xstats.Region;
import dev.xstats.config.Mask;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A profile whose ticks are given by hand, so that every figure is known. */
class TicksTest extends WithProfiler {
  private static final long MILLI = TimeUnit.MILLISECONDS.toNanos(1);

  private Ticks ticks;

  @BeforeEach
  void startWithTicks() {
    startWithTicks(64);
  }

  private void startWithTicks(int depth) {
    ticks = new Ticks(MILLI);
    ticks.stop();
    profiler = new Profiler(clock, depth, ticks);
    profiler.start(Mask.ALL);
  }

  private Runnable tick(long millis) {
    return () -> ticks.advance(millis * MILLI, 0);
  }

  private void in(Region region, Runnable... inside) {
    call(region, 0, inside);
  }

  @Test
  void aTickGoesToTheCallThatItFellInAndEveryCallIsCounted() {
    in(A, () -> in(B), tick(1), () -> in(B, () -> in(C), tick(2)), () -> in(C));
    tick(50).run();
    in(A);

    assertThat(rows())
        .containsExactly(
            "a", Row.ofMillis(2, 3, 1, 3),
            "b", Row.ofMillis(2, 1, 2, 2),
            "c", Row.ofMillis(2, 0, 0, 0),
            "a>b", Row.ofMillis(2, 1, 2, 2),
            "a>c", Row.ofMillis(1, 0, 0, 0),
            "a>b>c", Row.ofMillis(1, 0, 0, 0));
  }

  @Test
  void lateTimeIsNotBlamedOnACallThatCameNext() {
    in(A, tick(1), () -> in(B, () -> ticks.advance(MILLI, 100 * MILLI)));

    Map<String, Row> rows = rows();
    assertThat(rows.get("b")).isEqualTo(Row.ofMillis(1, 0, 1, 1));
    assertThat(rows.get("a>(late ticks)")).isEqualTo(Row.ofMillis(1, 0, 100, 100));
    assertThat(rows.get("a")).isEqualTo(Row.ofMillis(1, 1, 1, 102));
  }

  @Test
  void aDumpGivesABlockedCallTheTicksThatItHasNotSeen() {
    A.begin();
    tick(1).run();
    B.begin();
    tick(30).run();
    Map<String, Row> blocked = rows();
    B.end();
    A.end();

    assertThat(blocked.get("a")).isEqualTo(Row.ofMillis(1, 1, 1, 31));
    assertThat(blocked.get("a>b")).isEqualTo(Row.ofMillis(1, 0, 30, 30));
    assertThat(rows()).isEqualTo(blocked);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 64})
  void ticksThatCoverAllTheTimeGiveThePreciseProfile(int depth) {
    for (int seed = 0; seed < 100; seed++) {
      start(clock, depth);
      Map<String, Row> precise = ofRandomCalls(seed, () -> clock.spendMillis(1));
      startWithTicks(depth);
      assertWithMessage("seed %s", seed).that(ofRandomCalls(seed, tick(1))).isEqualTo(precise);
    }
  }

  /** The rows in mid-run, with calls open, and at the end. */
  private Map<String, Row> ofRandomCalls(int seed, Runnable millisecond) {
    Map<String, Row> seen = new HashMap<>();
    in(A, () -> wander(new Random(seed), 6, millisecond, seen));
    seen.putAll(rows());
    return seen;
  }

  private void wander(Random random, int levels, Runnable millisecond, Map<String, Row> seen) {
    for (int steps = random.nextInt(5); steps > 0; steps--) {
      int choice = random.nextInt(20);
      if (choice < 4) {
        millisecond.run();
      } else if (choice == 4) {
        int dump = seen.size();
        rows().forEach((name, row) -> seen.put(dump + ": " + name, row));
      } else if (levels > 0) {
        in(List.of(A, B, C).get(choice % 3), () -> wander(random, levels - 1, millisecond, seen));
      }
    }
  }
}
