package dev.xstats.benchmarks;

import dev.xstats.Region;
import dev.xstats.Timeline;
import java.util.stream.IntStream;

/**
 * Records input for {@link TimelineReport} on four threads. A fifth of the events are sends and
 * receives.
 */
public final class TimelineEvents {
  static final int EVENTS_PER_STEP = 10;

  private static final int THREADS = 4;
  private static final Region STEP = Region.of('H', "step");
  private static final Region[] PARTS =
      IntStream.range(0, 100).mapToObj(i -> Region.of('H', "part " + i)).toArray(Region[]::new);

  private TimelineEvents() {}

  /** Takes the number of events. */
  public static void main(String[] args) {
    long steps = Long.parseLong(args[0]) / THREADS / EVENTS_PER_STEP;
    for (int thread = 0; thread < THREADS; thread++) {
      new Thread(() -> work(steps)).start();
    }
  }

  private static void work(long steps) {
    for (long step = 0; step < steps; step++) {
      Region part = PARTS[(int) (step % PARTS.length)];
      STEP.begin();
      long link = Timeline.send('A', 64);
      Timeline.beginIdle();
      Timeline.endIdle();
      part.begin();
      Timeline.receive('A', link);
      Timeline.value('H', "step", step);
      part.end();
      Timeline.mark('H', "done");
      STEP.end();
    }
  }
}
