package dev.xstats.cli.analyze;

import dev.xstats.cli.model.Identity;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.ThreadId;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * The threads that GASNet files declare, which scale their barrier figures and label their
 * per-thread rows. Unless those rows are wanted, a thread costs one bit.
 */
final class GasnetThreads {
  private static final int MAX_TRACKED_NUMBER = 1 << 26;

  private final RowBudget budget;
  private final boolean keepsNumbers;
  private final Map<Integer, Rank> ranks = new HashMap<>();
  private final Map<ThreadId, Long> numbers = new HashMap<>();
  private final BitSet seen = new BitSet();
  private long count;
  private long repeats;

  GasnetThreads(RowBudget budget, boolean keepsNumbers) {
    this.budget = budget;
    this.keepsNumbers = keepsNumbers;
  }

  void add(Identity identity) {
    long number = identity.number();
    if (keepsNumbers && numbers.put(identity.thread(), number) == null) {
      budget.take();
    }
    if (number < MAX_TRACKED_NUMBER) {
      if (seen.get((int) number)) {
        repeats++;
        return;
      }
      seen.set((int) number);
    }
    count++;
    ranks.merge(identity.thread().rank(), new Rank(1, number, number), Rank::plus);
  }

  void report(Notices notices) {
    if (repeats > 0) {
      notices.add("identity lines that repeat a thread number: " + repeats);
    }
  }

  long inAll() {
    return Math.max(count, 1);
  }

  long onRank(int rank) {
    Rank known = ranks.get(rank);
    return known == null ? 1 : known.threads();
  }

  String rangeLabel(int rank) {
    Rank known = ranks.get(rank);
    return known == null ? Integer.toString(rank) : known.lowest() + ".." + known.highest();
  }

  /** The thread's declared number, or else its name in the file. */
  String label(ThreadId thread) {
    Long number = numbers.get(thread);
    return number == null ? thread.toString() : number.toString();
  }

  private record Rank(long threads, long lowest, long highest) {
    Rank plus(Rank other) {
      return new Rank(
          threads + other.threads,
          Math.min(lowest, other.lowest),
          Math.max(highest, other.highest));
    }
  }
}
