package dev.xstats.profile;

import dev.xstats.host.Clock;
import dev.xstats.host.Threads;
import dev.xstats.model.Metric;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The JVM's own meters. All but the clock need the module {@code jdk.management}. */
public final class JvmMeters implements Meters {
  private static final Meter CLOCK =
      new Meter() {
        @Override
        public Metric metric() {
          return Metric.TIME;
        }

        @Override
        public long read() {
          return Clock.nanos();
        }
      };

  private final @Nullable ManagedMeters managed;

  /** Finds those of the metrics that this JVM has. */
  public JvmMeters(Set<Metric> wanted) {
    managed = wanted.equals(Set.of(Metric.TIME)) ? null : managed(wanted);
  }

  private static @Nullable ManagedMeters managed(Set<Metric> wanted) {
    try {
      return new ManagedMeters(wanted);
    } catch (LinkageError | RuntimeException notInThisJvm) {
      return null;
    }
  }

  @Override
  public List<Meter> ofCurrentThread() {
    List<Meter> meters = new ArrayList<>();
    meters.add(CLOCK);
    Thread thread = Thread.currentThread();
    if (managed != null && !Threads.isVirtual(thread)) {
      managed.addTo(meters, Threads.idHint(thread));
    }
    return meters;
  }

  @Override
  public Set<Metric> readable() {
    Set<Metric> metrics = EnumSet.of(Metric.TIME);
    if (managed != null) {
      managed.addReadableTo(metrics);
    }
    return metrics;
  }
}
