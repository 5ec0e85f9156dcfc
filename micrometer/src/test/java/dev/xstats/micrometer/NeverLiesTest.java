package dev.xstats.micrometer;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.XStats;
import dev.xstats.annotations.Counter;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded sequences of all that can happen to a binding, with a registry of each kind. */
class NeverLiesTest {
  @StatsTable(className = "WireStats", instances = true, alwaysOn = "H")
  enum Wire {
    @Counter
    SENT,
    @TimeVal(buckets = "1ms")
    WAIT
  }

  private static final String NAME = "xstats.wire.sent.count";

  private final MockClock clock = new MockClock();
  private final MeterRegistry steps =
      new SimpleMeterRegistry(key -> key.equals("simple.mode") ? "step" : null, clock);
  private final MeterRegistry totals = new SimpleMeterRegistry();
  private final XStatsMetrics binder = new XStatsMetrics();
  private final IdentityHashMap<Meter, Double> lastSeen = new IdentityHashMap<>();
  private final List<WireStats.Instance> open = new ArrayList<>();
  private long scrapeTime;
  private double published;

  @AfterEach
  void unbind() {
    binder.close();
    open.forEach(WireStats.Instance::close);
  }

  private void bind() {
    binder.bindTo(totals);
    binder.bindTo(steps);
  }

  private void publish() {
    clock.addSeconds(60);
    scrapeTime += 2 * ScrapeCache.PAUSE_NANOS;
    for (FunctionCounter counter : steps.find(NAME).functionCounters()) {
      double count = counter.count();
      assertThat(count).isAtLeast(0);
      published += "(closed)".equals(counter.getId().getTag("instance_name")) ? 0 : count;
    }
  }

  private void scrape() {
    scrapeTime += 2 * ScrapeCache.PAUSE_NANOS;
    for (FunctionCounter counter : totals.find(NAME).functionCounters()) {
      double count = counter.count();
      // The scrape that finds an instance closed removes its meter.
      if (totals.getMeters().stream()
          .anyMatch(meter -> lastSeen.containsKey(meter) && meter.equals(counter))) {
        assertThat(count).isAtLeast(lastSeen.getOrDefault(counter, 0.0));
      }
      lastSeen.put(counter, count);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void noCounterFallsAndTheStepsAddUpToTheEvents(int seed) {
    Random random = new Random(seed);
    RegistryBinding.of(steps, () -> scrapeTime);
    RegistryBinding.of(totals, () -> scrapeTime);
    WireStats.countSent();
    bind();
    publish();
    published = 0;
    long events = 0;
    for (int step = 0; step < 600; step++) {
      switch (random.nextInt(12)) {
        case 0 ->
            open.add(
                WireStats.instance(
                    "wire" + random.nextInt(4),
                    random.nextInt(8) == 0 ? Map.of("key" + random.nextInt(6), "x") : Map.of()));
        case 1 -> {
          if (!open.isEmpty()) {
            open.remove(random.nextInt(open.size())).close();
          }
        }
        case 2 -> XStats.reset();
        case 3 -> scrape();
        case 4 -> publish();
        case 5 -> {
          // Micrometer drops a meter's unpublished step with the meter.
          publish();
          if (random.nextBoolean()) {
            binder.close();
          } else {
            steps.clear();
            totals.clear();
          }
          WireStats.countSent(3);
          events += 3;
          bind();
        }
        case 6 -> {
          WireStats.countSent();
          events++;
        }
        default -> {
          if (!open.isEmpty()) {
            open.get(random.nextInt(open.size())).countSent(step);
            events += step;
          }
        }
      }
    }
    publish();
    publish();
    assertThat(published).isEqualTo((double) events);
  }

  @Test
  void bucketsAreNamedAndTaggedAsMicrometersOwn() {
    binder.bindTo(totals);
    WireStats.recordWaitNanos(1_000_000);
    WireStats.recordWaitNanos(2_000_000);
    assertThat(
            totals
                .get("xstats.wire.wait.distribution.seconds.histogram")
                .functionCounters()
                .stream()
                .filter(bucket -> bucket.count() > 0)
                .map(bucket -> bucket.getId().getTag("le") + "=" + bucket.count()))
        .containsExactly("0.001=1.0", "+Inf=2.0");
    assertThat(totals.find("xstats.wire.wait.buckets").meters()).isEmpty();
  }
}
