package dev.xstats.benchmarks;

import dev.xstats.config.Mask;
import dev.xstats.lifecycle.Launcher;
import dev.xstats.model.Metric;
import dev.xstats.profile.JvmMeters;
import dev.xstats.profile.Profiler;
import dev.xstats.profile.ThreadProfile;
import dev.xstats.profile.Ticks;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A profile in memory, with {@code X} masked off. It must end with exactly the calls expected. */
@State(Scope.Benchmark)
public class ProfileCheck {
  static final int DEPTH = 64;

  static final String TICK = "-Dxstats.profiletick=1ms";

  private final long tickNanos = Launcher.engine().settings().profile().tickNanos();
  private final Profiler profiler =
      new Profiler(
          new JvmMeters(Set.of(Metric.TIME)), DEPTH, tickNanos == 0 ? null : new Ticks(tickNanos));
  private final AtomicLong expected = new AtomicLong();

  @Setup
  public void start() {
    profiler.start(Mask.parse("^X"));
  }

  void expect(long calls) {
    expected.addAndGet(calls);
  }

  @TearDown
  public void compare() {
    long counted = 0;
    for (ThreadProfile profile : profiler.read()) {
      for (int row : profile.rows()) {
        boolean isLateTicks = profile.path(row).get(0).category() == 'U';
        counted += profile.path(row).size() == 1 && !isLateTicks ? profile.calls(row) : 0;
      }
    }
    if (counted != expected.get()) {
      throw new IllegalStateException(expected + " calls, but " + counted + " in the profile");
    }
  }
}
