package dev.xstats.profile;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.Region;
import dev.xstats.config.Mask;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ThrottleTest extends WithProfiler {
  private static final long LEAST_MEAN = 2_000;

  private Region brief;
  private Region slow;

  @BeforeEach
  void declareRegionsUnderAThrottle() {
    RegionGates.giveEachItsOwnGate();
    brief = Region.of('H', "brief");
    slow = Region.of('H', "slow");
  }

  @AfterEach
  void endTheThrottle() {
    profiler.stop();
  }

  private void callMany(Region region, long calls, long nanos) {
    for (long i = 0; i < calls; i++) {
      call(region, 0, () -> clock.spend(nanos));
    }
  }

  private void pass() {
    RegionGates.throttle(new Throttle(profiler, LEAST_MEAN).findBatch());
  }

  @Test
  void onlyARegionWithEnoughCallsUnderTheMeanIsThrottled() {
    callMany(slow, Throttle.LEAST_CALLS, LEAST_MEAN);
    callMany(brief, Throttle.LEAST_CALLS - 1, LEAST_MEAN - 1);
    pass();
    assertThat(Throttle.throttled()).isEmpty();

    onNewThread(() -> callMany(brief, 1, 0));
    pass();
    assertThat(Throttle.throttled()).containsExactly("brief");
  }

  @Test
  void itsRowStaysAndItsLaterTimeGoesToItsCaller() {
    callMany(brief, Throttle.LEAST_CALLS, 10);
    call(brief, 1, this::pass);
    call(slow, 1, () -> call(brief, 5));

    assertThat(rows())
        .containsExactly(
            "brief", Row.ofMillis(Throttle.LEAST_CALLS + 1, 0, 2, 2),
            "slow", Row.ofMillis(1, 0, 6, 6));
  }

  @Test
  void aNewMaskLeavesItOffAndANewProfileHasItOn() {
    callMany(brief, Throttle.LEAST_CALLS, 10);
    pass();
    profiler.setMasks(List.of(Mask.ALL));
    call(brief, 1);
    assertThat(rows().get("brief").calls()).isEqualTo(Throttle.LEAST_CALLS);

    profiler.stop();
    start(clock, 64);
    call(brief, 1);
    assertThat(rows()).containsExactly("brief", Row.ofMillis(1, 0, 1, 1));
  }
}
