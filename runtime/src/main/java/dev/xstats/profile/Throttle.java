package dev.xstats.profile;

import dev.xstats.host.Clock;
import dev.xstats.host.PeriodicTask;
import dev.xstats.model.Metric;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Switches off the regions that are called often and return quickly, as TAU does. A thread reads
 * the profile now and then, so a probe pays nothing for it, and each pass switches one batch.
 */
public final class Throttle {
  /** How many calls of a region, on all threads together, show its mean well enough. */
  static final long LEAST_CALLS = 100_000;

  private static final long SHORTEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
  private static final long LONGEST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(5);

  /** A pause is at least this many times as long as a pass. */
  private static final int PAUSE_FOR_EACH_PASS = 50;

  private final Profiler profiler;
  private final long leastMeanNanos;
  private long pauseNanos = SHORTEST_PAUSE_NANOS;
  private long nextPass = Clock.nanos();
  private long lastPassNanos;

  Throttle(Profiler profiler, long leastMeanNanos) {
    this.profiler = profiler;
    this.leastMeanNanos = leastMeanNanos;
  }

  /** Starts throttling, and returns what ends that. */
  public static Runnable start(Profiler profiler, long leastMeanNanos) {
    RegionGates.giveEachItsOwnGate();
    return PeriodicTask.start(
        "xstats-throttle",
        "throttling",
        Duration.ofNanos(SHORTEST_PAUSE_NANOS),
        new Throttle(profiler, leastMeanNanos)::passIfDue);
  }

  /** The names of the regions that have been switched off. */
  public static Set<String> throttled() {
    return RegionGates.throttled();
  }

  /** Passes grow rarer while they find nothing. */
  private void passIfDue() {
    long start = Clock.nanos();
    if (start - nextPass >= 0) {
      List<String> batch = findBatch();
      long took = Clock.nanos() - start;
      boolean anySwitched = RegionGates.throttle(batch);
      pauseNanos =
          anySwitched ? SHORTEST_PAUSE_NANOS : Math.min(pauseNanos * 5 / 4, LONGEST_PAUSE_NANOS);
      // One slow pass may have loaded classes, or waited for a processor.
      long cost = Math.min(took, lastPassNanos);
      lastPassNanos = took;
      nextPass = start + Math.max(pauseNanos - SHORTEST_PAUSE_NANOS, PAUSE_FOR_EACH_PASS * cost);
    }
  }

  /** The names of the regions whose flat rows meet the rule. */
  List<String> findBatch() {
    Map<String, double[]> callsAndNanos = new HashMap<>();
    for (ThreadProfile profile : profiler.read()) {
      for (int row : profile.flatRows()) {
        double[] sums =
            callsAndNanos.computeIfAbsent(profile.path(row).get(0).name(), name -> new double[2]);
        sums[0] += (double) profile.calls(row);
        sums[1] += profile.inclusive(row, Metric.TIME);
      }
    }
    List<String> batch = new ArrayList<>();
    callsAndNanos.forEach(
        (name, sums) -> {
          if (sums[0] >= LEAST_CALLS && sums[1] < (double) leastMeanNanos * sums[0]) {
            batch.add(name);
          }
        });
    return batch;
  }
}
