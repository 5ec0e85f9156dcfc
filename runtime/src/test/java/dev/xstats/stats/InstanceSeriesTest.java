package dev.xstats.stats;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.xstats.stats.TestTable.COUNTER;

import dev.xstats.config.Mask;
import dev.xstats.metrics.Metrics;
import dev.xstats.metrics.Sample;
import dev.xstats.metrics.Watcher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A counter's series while instances come and go. */
class InstanceSeriesTest {
  private final LiveTable table = new TestTable(64).live;
  private final TableRegistry registry = new TableRegistry(Mask.ALL);
  private final Metrics metrics = new Metrics(registry, List.of(), () -> 0);

  @BeforeEach
  void load() {
    registry.add(table, true);
  }

  private Instances.Handle open(String name, long count) {
    Instances.Handle handle = table.open(name, new TreeMap<>(), this);
    handle.instance().store().countShared(COUNTER, count);
    return handle;
  }

  /** By the instance's name. */
  private Map<String, Double> scrape() {
    Map<String, Double> counts = new HashMap<>();
    for (Sample sample : metrics.samples()) {
      if (sample.series().family().name().equals("xstats.test.c.count")) {
        counts.put(sample.series().labels().getOrDefault("instance_name", ""), sample.value());
      }
    }
    return counts;
  }

  @Test
  void anInstanceThatIsOpenedAgainBetweenScrapesCountsOn() {
    Instances.Handle first = open("a", 100);
    scrape();
    table.close(first);
    Instances.Handle second = open("a", 120);
    assertThat(scrape()).containsExactly("a", 220.0, "(closed)", 0.0, "", 0.0);
    table.close(second);
    assertThat(scrape()).containsExactly("(closed)", 220.0, "", 0.0);
  }

  @Test
  void noSeriesFallsAndAllAddUp() {
    Watcher watcher = new Watcher(series -> {}, series -> {});
    Random random = new Random(9);
    List<String> names = List.of("", "(closed)", "a", "b", "\n", "\\n");
    List<Instances.Handle> open = new ArrayList<>();
    Map<String, Double> before = Map.of();
    double total = 0;
    for (int step = 0; step < 1200; step++) {
      if (step == 900) {
        metrics.watch(watcher);
      }
      if (open.size() > random.nextInt(6)) {
        table.close(open.remove(random.nextInt(open.size())));
      } else {
        open.add(open(names.get(random.nextInt(names.size())), step));
        total += step;
      }
      if (random.nextInt(4) == 0 || step == 900) {
        Map<String, Double> now = scrape();
        for (String name : now.keySet()) {
          assertWithMessage("'%s' at step %s", name, step)
              .that(now.get(name))
              .isAtLeast(before.getOrDefault(name, 0.0));
        }
        assertThat(now.values().stream().mapToDouble(value -> value).sum()).isEqualTo(total);
        before = now;
      }
    }
    metrics.unwatch(watcher);
  }
}
