package dev.xstats.model;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * One moment by two clocks. Ranks share the wall clock, but only the other never jumps.
 *
 * @param epochNanos by the wall clock
 * @param nanoTime by {@link System#nanoTime}
 */
public record TimeOrigin(long epochNanos, long nanoTime) {
  private static final int TRIES = 32;

  /** Now. Of several readings it keeps the one that was disturbed least. */
  public static TimeOrigin now() {
    long narrowest = Long.MAX_VALUE;
    Instant wall = Instant.EPOCH;
    long middle = 0;
    for (int i = 0; i < TRIES; i++) {
      long before = System.nanoTime();
      Instant reading = Instant.now();
      long width = System.nanoTime() - before;
      if (width < narrowest) {
        narrowest = width;
        wall = reading;
        middle = before + width / 2;
      }
    }
    return new TimeOrigin(ChronoUnit.NANOS.between(Instant.EPOCH, wall), middle);
  }
}
