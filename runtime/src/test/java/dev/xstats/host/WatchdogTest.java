package dev.xstats.host;

import static com.google.common.truth.Truth.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WatchdogTest {
  @Test
  void onlyTwoSecondsWithNoProgressAreAStall() {
    Watchdog watchdog = new Watchdog();
    List<Boolean> stalls = new ArrayList<>();
    for (long progress : new long[] {1, 1, 2, 2, 2, 3}) {
      Clock.advance(Duration.ofMillis(1500));
      stalls.add(watchdog.hasStalled(progress));
    }
    assertThat(stalls).containsExactly(false, false, false, false, true, false).inOrder();
  }
}
