package dev.xstats.profile;

import static com.google.common.collect.Iterables.getOnlyElement;

import dev.xstats.Region;
import dev.xstats.config.Mask;
import dev.xstats.model.Metric;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a profiler of its own, on a fake clock, behind the public probes. */
abstract class WithProfiler {
  static final Region A = Region.of('H', "a");
  static final Region B = Region.of('P', "b");
  static final Region C = Region.of('C', "c");

  final FakeMeters clock = new FakeMeters();
  Profiler profiler;

  @BeforeEach
  void startAtTheDefaultDepth() {
    start(clock, 64);
  }

  void start(Meters meters, int depth) {
    profiler = new Profiler(meters, depth);
    profiler.start(Mask.ALL);
  }

  ThreadProfile onlyThread() {
    return getOnlyElement(profiler.read());
  }

  Map<String, Row> rows() {
    return Row.all(onlyThread(), Metric.TIME);
  }

  /** One call that spends some time and then runs {@code inside}. */
  void call(Region region, long millis, Runnable... inside) {
    try (var in = region.enter()) {
      clock.spendMillis(millis);
      for (Runnable part : inside) {
        part.run();
      }
    }
  }

  static void onNewThread(Runnable work) {
    Thread thread = new Thread(work, "worker");
    thread.start();
    try {
      thread.join();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
