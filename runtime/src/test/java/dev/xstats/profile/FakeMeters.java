package dev.xstats.profile;

import dev.xstats.model.Metric;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** A clock that moves only when a test says so; a thread runs for half of that time. */
public final class FakeMeters implements Meters {
  /** Near the end of the range, since {@code nanoTime} may start anywhere. */
  private final AtomicLong nanos = new AtomicLong(Long.MAX_VALUE - 1000);

  private final AtomicLong running = new AtomicLong();

  public void spendMillis(long millis) {
    spend(millis * 1_000_000);
  }

  public void spend(long amount) {
    nanos.addAndGet(amount);
    running.addAndGet(amount / 2);
  }

  @Override
  public List<Meter> ofCurrentThread() {
    return List.of(new Fake(Metric.TIME, nanos), new Fake(Metric.CPU, running));
  }

  @Override
  public Set<Metric> readable() {
    return Set.of(Metric.TIME, Metric.CPU);
  }

  private record Fake(Metric metric, AtomicLong reading) implements Meter {
    @Override
    public long read() {
      return reading.get();
    }
  }
}
