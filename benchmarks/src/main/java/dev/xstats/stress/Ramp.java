package dev.xstats.stress;

import java.util.function.LongConsumer;
import java.util.stream.LongStream;

/**
 * The values 1, 1, 2, 2, and so on: every other one is a new maximum, so both of the writer's paths
 * run, for long enough that a reader lands in the middle. No two ranges of the sequence have the
 * same count, sum and extremes.
 */
final class Ramp {
  static final int EVENTS = 400;

  private volatile boolean started;

  private static long valueAt(long event) {
    return event / 2 + 1;
  }

  /** Gives every event to {@code recorder}, and releases the reader after the first. */
  void record(LongConsumer recorder) {
    recorder.accept(valueAt(0));
    started = true;
    for (int event = 1; event < EVENTS; event++) {
      recorder.accept(valueAt(event));
    }
  }

  void awaitStart() {
    while (!started) {
      Thread.onSpinWait();
    }
  }

  /** Judges a reading that should hold the events from {@code first} on. */
  static String judge(Fixture.Figures figures, long first) {
    long end = first + figures.events();
    long sum = LongStream.range(first, end).map(Ramp::valueAt).sum();
    if (end == first) {
      return figures.value().equals("0/0/0/0") ? "empty" : "torn " + figures.value();
    }
    String head = figures.events() + "/" + sum + "/";
    if (figures.value().equals(head + valueAt(first) + "/" + valueAt(end - 1))) {
      return first == 0 && end == EVENTS ? "all" : "part";
    }
    boolean enclosed =
        figures.events() > 1 && figures.value().equals(head + "1/" + valueAt(end - 1));
    return enclosed ? "enclosed" : "torn " + figures.value();
  }
}
