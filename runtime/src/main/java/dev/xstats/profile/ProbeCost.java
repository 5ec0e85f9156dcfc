package dev.xstats.profile;

import dev.xstats.host.Daemons;
import dev.xstats.model.Metric;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What one profiled call costs, entry and exit together. It is measured at a dump, when the JIT has
 * compiled the probes as far as the program made it, on a profiler of its own.
 */
public final class ProbeCost {
  static final RegionName NAME = new RegionName('H', "XStats probe");

  private static final int BATCHES = 64;
  private static final int CALLS_IN_A_BATCH = 256;
  private static final Duration LIMIT = Duration.ofSeconds(2);

  private final Map<Metric, Double> cheapest = new ConcurrentHashMap<>();

  private ProbeCost() {}

  /** Uses a thread of its own, since the caller may be virtual and lack some of the meters. */
  static ProbeCost measure(Meters meters, List<Metric> metrics, @Nullable Ticks ticks) {
    Meters chosen =
        new Meters() {
          @Override
          public List<Meter> ofCurrentThread() {
            return meters.ofCurrentThread().stream()
                .filter(meter -> metrics.contains(meter.metric()))
                .toList();
          }

          @Override
          public Set<Metric> readable() {
            return meters.readable();
          }
        };
    ProbeCost cost = new ProbeCost();
    Daemons.runWithin(LIMIT, "xstats-probe-cost", () -> cost.run(chosen, ticks));
    return cost;
  }

  /** The cheapest batch is the one that nothing else disturbed. */
  private void run(Meters meters, @Nullable Ticks ticks) {
    Profiler profiler = new Profiler(meters, 1, ticks);
    List<Meter> own = meters.ofCurrentThread();
    long[] spent = new long[own.size()];
    for (int batch = 0; batch < BATCHES; batch++) {
      for (int m = 0; m < spent.length; m++) {
        spent[m] = -own.get(m).read();
      }
      for (int call = 0; call < CALLS_IN_A_BATCH; call++) {
        callOnce(profiler);
      }
      for (int m = 0; m < spent.length; m++) {
        spent[m] += own.get(m).read();
      }
      for (int m = 0; m < spent.length; m++) {
        cheapest.merge(own.get(m).metric(), (double) spent[m] / CALLS_IN_A_BATCH, Math::min);
      }
    }
  }

  private static void callOnce(Profiler profiler) {
    Frame frame = profiler.stack().enter(NAME, null);
    if (frame != null) {
      Frame.exit(frame.token);
    }
  }

  /** The cost in the metric's readings; empty if the machine was too busy to measure it. */
  public OptionalDouble of(Metric metric) {
    Double cost = cheapest.get(metric);
    return cost == null ? OptionalDouble.empty() : OptionalDouble.of(cost);
  }
}
