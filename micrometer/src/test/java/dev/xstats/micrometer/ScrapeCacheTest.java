package dev.xstats.micrometer;

import static com.google.common.truth.Truth.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each value is the number of the reading that it came from. */
class ScrapeCacheTest {
  private static final long READING_NANOS = 10_000_000;

  private List<String> ids = idsUpTo(2000);
  private long now;
  private int readings;
  private final ScrapeCache scrapes = new ScrapeCache(this::read, () -> now);

  private static List<String> idsUpTo(int count) {
    return IntStream.range(0, count).mapToObj(Integer::toString).toList();
  }

  private Map<String, Double> read() {
    now += READING_NANOS;
    readings++;
    Map<String, Double> values = new HashMap<>();
    ids.forEach(id -> values.put(id, (double) readings));
    return values;
  }

  private List<Double> scrape() {
    return ids.stream().map(scrapes::valueOf).distinct().toList();
  }

  @Test
  void eachScrapeHasOneReadingOfItsOwn() {
    for (double scrape = 1; scrape <= 20; scrape++) {
      assertThat(scrape()).containsExactly(scrape);
    }
  }

  @Test
  void aPauseEndsAScrapeThatAskedOnlySomeMeters() {
    scrapes.valueOf("0");
    now += ScrapeCache.PAUSE_NANOS + 1;
    assertThat(scrapes.valueOf("1")).isEqualTo(2);
  }

  @Test
  void aScrapeMayBeginWithANewMeter() {
    scrape();
    ids = idsUpTo(2001);
    scrapes.noteNewMeter();
    assertThat(scrapes.valueOf("2000")).isEqualTo(2);
  }

  @Test
  void aMeterThatComesInMidScrapeWaitsForTheNext() {
    scrapes.valueOf("0");
    ids = idsUpTo(2001);
    scrapes.noteNewMeter();
    scrapes.valueOf("1");
    assertThat(scrapes.valueOf("2000")).isEqualTo(0);
    assertThat(readings).isEqualTo(1);
  }

  @Test
  void aPolledMeterKeepsMoving() {
    assertThat(List.of(scrapes.valueOf("7"), scrapes.valueOf("7"))).containsExactly(1.0, 2.0);
    for (int poll = 0; poll < 1000; poll++) {
      now += 1_000_000;
      scrapes.valueOf("7");
    }
    assertThat(readings).isGreaterThan(10);
  }

  @Test
  void aRegistryThatAsksEachMeterFiveTimesCostsAFewReadings() {
    ids.forEach(id -> IntStream.range(0, 5).forEach(time -> scrapes.valueOf(id)));
    assertThat(readings).isLessThan(10);
  }

  @Test
  void twoScrapesInStepHaveOneReadingEach() throws Exception {
    ExecutorService other = Executors.newSingleThreadExecutor();
    try {
      for (String id : ids.subList(0, 50)) {
        assertThat(scrapes.valueOf(id)).isEqualTo(1);
        assertThat(other.submit(() -> scrapes.valueOf(id)).get()).isEqualTo(2);
      }
    } finally {
      other.shutdown();
    }
  }
}
