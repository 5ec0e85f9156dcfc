package dev.xstats.output;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;

class SeenThreadsTest {
  private static boolean isNew(SeenThreads seen, long thread) {
    boolean isNew = !seen.contains(thread);
    seen.add(thread);
    return isNew;
  }

  @Test
  void aLongLivedThreadIsNewOnceAmongMillionsOfOthers() {
    SeenThreads seen = new SeenThreads();
    long announced = 0;
    for (long thread = 0; thread < 6_000_000; thread++) {
      announced += isNew(seen, thread) ? 1 : 0;
      announced += isNew(seen, 0) ? 1 : 0;
    }
    assertThat(announced).isEqualTo(6_000_000);
    assertThat(isNew(seen, 5000)).isTrue();
  }
}
