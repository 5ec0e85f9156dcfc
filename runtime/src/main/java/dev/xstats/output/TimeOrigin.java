package dev.xstats.output;

import dev.xstats.host.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * One moment by two clocks. Ranks share the wall clock, but only the other never jumps.
 *
 * @param epochNanos by the wall clock
 * @param nanoTime by {@link Clock#nanos}
 */
public record TimeOrigin(long epochNanos, long nanoTime) {
  private static final int TRIES = 32;

  /** The present moment. Of several readings it keeps the one that was disturbed least. */
  public static TimeOrigin now() {
    long narrowest = Long.MAX_VALUE;
    Instant wall = Instant.EPOCH;
    long middle = 0;
    for (int i = 0; i < TRIES; i++) {
      long before = Clock.nanos();
      Instant reading = Instant.now();
      long width = Clock.nanos() - before;
      if (width < narrowest) {
        narrowest = width;
        wall = reading;
        middle = before + width / 2;
      }
    }
    return new TimeOrigin(ChronoUnit.NANOS.between(Instant.EPOCH, wall), middle);
  }
}
