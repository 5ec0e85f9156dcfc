package dev.xstats.profile;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.profile.Row.ofMillis;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.xstats.config.Mask;
import dev.xstats.link.Profiling;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The entry points of woven code, called as the weaver calls them. */
class WovenShapeTest extends WithProfiler {
  private static final class Regions {
    static final Object SOLVE = Profiling.region("app.math.Solver", 'H', "solve");
    static final Object SEND = Profiling.region("app.net.Link", 'H', "send");
  }

  private long bodies;

  private void solve(Runnable body) {
    Object[] token = Profiling.enter(Regions.SOLVE);
    try {
      bodies++;
      body.run();
    } finally {
      try {
        Profiling.exit(token);
      } catch (StackOverflowError e) {
        if (token != null) {
          token[0] = null;
        }
      }
    }
  }

  private void send(long millis) {
    Object[] token = Profiling.enter(Regions.SEND);
    clock.spendMillis(millis);
    Profiling.exit(token);
  }

  @ParameterizedTest
  @ValueSource(strings = {"all;Solver=none", "app.net.*=H", "H;app.*=none;app.net.Link=all"})
  void aWovenRegionsScopeIsItsClass(String mask) {
    profiler.setMasks(List.of(Mask.parse(mask)));
    solve(() -> send(2));
    assertThat(rows()).containsExactly("send", ofMillis(1, 0, 2, 2));
  }

  @Test
  void aTokenKeepsACallAsItBeganWhenTheMaskChanges() {
    solve(
        () -> {
          profiler.setMasks(List.of(Mask.NONE));
          solve(() -> profiler.setMasks(List.of(Mask.ALL)));
          send(2);
          profiler.setMasks(List.of(Mask.NONE));
        });
    clock.spendMillis(100);
    assertThat(rows()).containsEntry("solve", ofMillis(1, 1, 0, 2));
  }

  @Test
  void anOuterExitClosesAnAbandonedCallWithNoWarning() {
    solve(
        () -> {
          Object[] token = Profiling.enter(Regions.SEND);
          clock.spendMillis(2);
          token[0] = null;
        });
    send(4);
    assertThat(rows())
        .containsExactly(
            "solve", ofMillis(1, 1, 0, 2),
            "send", ofMillis(2, 0, 6, 6),
            "solve>send", ofMillis(1, 0, 2, 2));
    assertThat(profiler.takeWarnings()).isEmpty();
  }

  @Test
  void anAbandonedOutermostCallIsOverForADumpAndForTheNextEntry() {
    Object[] token = Profiling.enter(Regions.SOLVE);
    send(2);
    token[0] = null;
    clock.spendMillis(100);
    assertThat(rows()).containsEntry("solve", ofMillis(1, 1, 0, 2));
    send(4);
    assertThat(rows())
        .containsAtLeast("solve", ofMillis(1, 1, 0, 2), "solve>send", ofMillis(1, 0, 2, 2));
    assertThat(profiler.takeWarnings()).isEmpty();
  }

  private void wovenForEver() {
    solve(
        () -> {
          clock.spend(2);
          wovenForEver();
        });
  }

  @SuppressWarnings("InfiniteRecursion")
  private void byHandForEver() {
    try (var in = A.enter()) {
      bodies++;
      clock.spend(2);
      byHandForEver();
    }
  }

  /** Many rounds, so that the stack runs out at many points, interpreted and compiled. */
  @ParameterizedTest
  @ValueSource(strings = {"solve", "a"})
  void recursionUntilTheStackOverflowsLeavesItEmpty(String region) throws InterruptedException {
    Runnable recursion = region.equals("a") ? this::byHandForEver : this::wovenForEver;
    Runnable rounds =
        () -> {
          for (int round = 0; round < 60; round++) {
            int padding = round;
            assertThrows(StackOverflowError.class, () -> under(padding, recursion));
            clock.spendMillis(1000);
            call(B, 1);
          }
        };
    Thread thread = new Thread(null, rounds, "deep", 256 << 10);
    thread.start();
    thread.join();
    Map<String, Row> rows = rows();
    Row flat = rows.get(region);
    assertThat(flat.calls()).isEqualTo(bodies);
    assertThat(flat.childCalls()).isEqualTo(bodies - 60);
    assertThat(flat.inclusive()).isEqualTo(flat.exclusive());
    assertThat(flat.inclusive()).isAtMost(2 * bodies);
    assertThat(rows.get("b")).isEqualTo(ofMillis(60, 0, 60, 60));
    assertThat(rows.keySet().stream().filter(name -> name.endsWith(">b"))).isEmpty();
    assertThat(profiler.takeWarnings()).isEmpty();
  }

  private static void under(int frames, Runnable work) {
    if (frames == 0) {
      work.run();
    } else {
      under(frames - 1, work);
    }
  }
}
