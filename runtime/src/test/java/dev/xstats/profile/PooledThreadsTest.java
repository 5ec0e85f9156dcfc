package dev.xstats.profile;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.profile.Row.ofMillis;

import dev.xstats.Profile;
import dev.xstats.model.Metric;
import java.util.List;
import org.junit.jupiter.api.Test;

class PooledThreadsTest extends WithProfiler {
  @Test
  void aPoolsTimeGoesPastTheRangeOfALong() {
    for (int i = 0; i < Profiler.MOST_NUMBERED + 32; i++) {
      onNewThread(() -> call(A, 0, () -> clock.spend(1L << 60)));
    }
    ThreadProfile pool = profiler.read().get(Profiler.MOST_NUMBERED);
    assertThat(pool.inclusive(pool.rows()[0], Metric.TIME)).isEqualTo(0x1p65);
  }

  @Test
  void threadsPastTheLimitAreOneProfileWhetherEndedOrRunning() {
    for (int i = 0; i < Profiler.MOST_NUMBERED + 100; i++) {
      int value = i;
      onNewThread(() -> call(A, 1, () -> call(B, 2), () -> Profile.value('H', "i", value)));
    }
    A.begin();
    clock.spendMillis(7);
    for (int dump = 0; dump < 2; dump++) {
      List<ThreadProfile> profiles = profiler.read();
      assertThat(profiles).hasSize(Profiler.MOST_NUMBERED + 1);
      assertThat(profiles.get(255).events().get(0).getValue().max()).isEqualTo(255.0);
      ThreadProfile pool = profiles.get(256);
      assertThat(pool.name()).isEqualTo("platform threads past the first 256");
      assertThat(Row.all(pool, Metric.TIME))
          .containsExactly(
              "a", ofMillis(101, 100, 107, 307),
              "b", ofMillis(100, 0, 200, 200),
              "a>b", ofMillis(100, 0, 200, 200));
      assertThat(Row.all(pool, Metric.CPU)).containsEntry("b", ofMillis(100, 0, 100, 100));
      Samples values = pool.events().get(0).getValue();
      assertThat(List.of(values.count(), values.min(), values.max(), values.mean()))
          .containsExactly(100L, 256.0, 355.0, 305.5)
          .inOrder();
    }
  }
}
