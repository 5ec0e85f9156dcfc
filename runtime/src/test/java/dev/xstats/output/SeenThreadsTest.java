package dev.xstats.output;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;

class SeenThreadsTest {
  @Test
  void aLongLivedThreadIsNewOnceAmongMillionsOfOthers() {
    SeenThreads seen = new SeenThreads();
    long announced = 0;
    for (long thread = 0; thread < 6_000_000; thread++) {
      announced += seen.add(thread) ? 1 : 0;
      announced += seen.add(0) ? 1 : 0;
    }
    assertThat(announced).isEqualTo(6_000_000);
    assertThat(seen.add(5000)).isTrue();
  }
}
