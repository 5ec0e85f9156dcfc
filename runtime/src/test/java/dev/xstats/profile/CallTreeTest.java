package dev.xstats.profile;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.xstats.Profile;
import dev.xstats.Region;
import dev.xstats.model.Metric;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds of any call tree, at any depth limit. */
class CallTreeTest extends WithProfiler {
  private static final Region ROOT = Region.of('H', "root");
  private static final List<Region> REGIONS =
      IntStream.range(0, 4).mapToObj(i -> Region.of('H', "n" + i)).toList();

  /** Runs a random tree, and works out its profile call by call. */
  private final class Tree {
    final Map<String, Row> rows = new HashMap<>();
    final Map<String, Double> squares = new HashMap<>();
    final List<String> path = new ArrayList<>();
    final Random random;
    final int depth;
    int callsLeft;

    Tree(long seed, int depth) {
      this.random = new Random(seed);
      this.depth = depth;
      callsLeft = random.nextInt(200);
    }

    /** Once the calls are used up, an {@code unfinished} tree leaves the open ones open. */
    long run(Region region, boolean unfinished) {
      boolean outermost = !path.contains(region.toString());
      path.add(region.toString());
      region.begin();
      long own = spend();
      long inCallees = 0;
      int callees = 0;
      while (callsLeft > 0 && (path.size() == 1 || random.nextInt(5) < 3)) {
        callsLeft--;
        callees++;
        inCallees += run(REGIONS.get(random.nextInt(REGIONS.size())), unfinished);
        own += unfinished && callsLeft == 0 ? 0 : spend();
      }
      if (!unfinished || callsLeft > 0) {
        region.end();
      }
      long whole = own + inCallees;
      note(region.toString(), new Row(1, callees, own, outermost ? whole : 0));
      if (path.size() > 1 && path.size() <= depth) {
        note(String.join(">", path), new Row(1, callees, own, whole));
      }
      path.remove(path.size() - 1);
      return whole;
    }

    private long spend() {
      long nanos = random.nextInt(1000);
      clock.spend(nanos);
      return nanos;
    }

    private void note(String name, Row call) {
      rows.merge(name, call, Row::plus);
      squares.merge(name, (double) call.exclusive() * (double) call.exclusive(), Double::sum);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5, 64})
  void everyFigureIsThatOfTheCallsAndExclusiveTimesAddUpToTheRoots(int depth) {
    for (long seed = 0; seed < 100; seed++) {
      start(clock, depth);
      Tree tree = new Tree(seed, depth);
      tree.run(ROOT, seed % 2 == 1);
      ThreadProfile profile = onlyThread();
      assertWithMessage("seed %s", seed).that(Row.all(profile, Metric.TIME)).isEqualTo(tree.rows);
      for (int row : profile.rows()) {
        assertThat(profile.squares(row, Metric.TIME))
            .isWithin(1e-6)
            .of(tree.squares.get(Row.nameOf(profile, row)));
      }
      assertAddsUp(profile, Metric.TIME);
      assertAddsUp(profile, Metric.CPU);
    }
  }

  private static Row assertAddsUp(ThreadProfile profile, Metric metric) {
    Map<String, Row> rows = Row.all(profile, metric);
    Row root = rows.get("root");
    Row flatSum = Row.ZERO;
    Map<String, Long> inCallees = new HashMap<>();
    for (Map.Entry<String, Row> entry : rows.entrySet()) {
      Row row = entry.getValue();
      assertThat(row.exclusive()).isAtLeast(0);
      assertThat(row.inclusive()).isAtLeast(row.exclusive());
      assertThat(row.inclusive()).isAtMost(root.inclusive());
      int last = entry.getKey().lastIndexOf('>');
      if (last < 0) {
        flatSum = flatSum.plus(row);
      } else {
        inCallees.merge(entry.getKey().substring(0, last), row.inclusive(), Long::sum);
      }
    }
    assertThat(flatSum.exclusive()).isEqualTo(root.inclusive());
    assertThat(flatSum.childCalls()).isEqualTo(flatSum.calls() - 1);
    inCallees.forEach(
        (path, time) ->
            assertThat(rows.get(path).inclusive()).isAtLeast(rows.get(path).exclusive() + time));
    return flatSum;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 64})
  void dumpsBesideABusyThreadAddUp(int depth) throws InterruptedException {
    start(new JvmMeters(Set.of(Metric.TIME)), depth);
    AtomicBoolean stop = new AtomicBoolean();
    CountDownLatch started = new CountDownLatch(1);
    long[] calls = {1};
    Thread busy =
        new Thread(
            () -> {
              Random random = new Random(depth);
              ROOT.begin();
              while (!stop.get()) {
                calls[0] += descend(random, 4);
                Profile.value('H', "three", 3);
                started.countDown();
              }
              ROOT.end();
            });
    busy.start();
    started.await();
    try {
      long callsBefore = 0;
      for (int dumpsWithNewCalls = 0; dumpsWithNewCalls < 150; ) {
        ThreadProfile profile = onlyThread();
        long callsNow = assertAddsUp(profile, Metric.TIME).calls();
        assertThat(callsNow).isAtLeast(callsBefore);
        dumpsWithNewCalls += callsNow > callsBefore ? 1 : 0;
        callsBefore = callsNow;
        Samples three = profile.events().get(0).getValue();
        assertThat(three.squares()).isEqualTo(9.0 * (double) three.count());
      }
    } finally {
      stop.set(true);
      busy.join();
    }
    assertThat(assertAddsUp(onlyThread(), Metric.TIME).calls()).isEqualTo(calls[0]);
  }

  private static long descend(Random random, int levels) {
    try (var in = REGIONS.get(random.nextInt(REGIONS.size())).enter()) {
      return levels == 1 ? 1 : 1 + descend(random, levels - 1) + descend(random, levels - 1);
    }
  }
}
