package dev.xstats.stats;

import dev.xstats.model.Amount;
import java.util.concurrent.atomic.AtomicLong;

/** One level of a gauge, and its high-water mark. Any number of threads may change it. */
final class Level {
  /** The level is {@code carry * 2^64 + word}. */
  private final AtomicLong word = new AtomicLong();

  private final AtomicLong carry = new AtomicLong();
  private final AtomicLong mark = new AtomicLong();

  /** Adds {@code extra * 2^64 + delta}, and returns the new level within the limits of a long. */
  long add(long delta, long extra) {
    long before = word.getAndAdd(delta);
    long after = before + delta;
    try {
      long carried = extra + Amount.carryOf(before, delta);
      long carries = carried == 0 ? carry.get() : carry.addAndGet(carried);
      after = carries == 0 ? after : carries > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
      raiseMark(after);
    } catch (StackOverflowError tooLate) {
      // The delta is in. A woven method that saw this error would have it added again.
    }
    return after;
  }

  /** Sets the first level of a chain, and adds that change to the others. It allocates nothing. */
  static void set(Level[] chain, long value) {
    Level own = chain[0];
    long before = own.word.getAndSet(value);
    long carried = own.carry.get() == 0 ? 0 : own.carry.getAndSet(0);
    own.raiseMark(value);
    long delta = value - before;
    for (int i = 1; i < chain.length; i++) {
      chain[i].add(delta, -carried - Amount.carryOf(before, delta));
    }
  }

  /** Returns the mark, once it is at least {@code level}. */
  long raiseMark(long level) {
    long highest = mark.get();
    while (level > highest && !mark.compareAndSet(highest, level)) {
      highest = mark.get();
    }
    return Math.max(level, highest);
  }

  Amount get() {
    return new Amount(0, word.get(), carry.get());
  }
}
