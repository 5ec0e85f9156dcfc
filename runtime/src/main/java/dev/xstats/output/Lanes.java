package dev.xstats.output;

import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Sibling tracks of one name, for spans that may overlap. A viewer shows them as one. */
final class Lanes {
  /** Counts the lanes that a file's groups remember; one that is forgotten is not used again. */
  static final class Budget {
    private int left = 65_536;
  }

  private final PerfettoPackets packets;
  private final String name;
  private final Sequence parent;
  private final Budget budget;

  private final NavigableSet<Sequence> free =
      new TreeSet<>(
          Comparator.<Sequence>comparingLong(lane -> lane.time).thenComparingLong(lane -> lane.id));

  /** The lane that was given back last. Where spans do not overlap, it is the only one. */
  private @Nullable Sequence latest;

  /** A flag, as clearing and setting the reference would cost a collector barrier for each span. */
  private boolean isLatestFree;

  private final Sequence probe = new Sequence(Long.MAX_VALUE, null, () -> {});

  Lanes(PerfettoPackets packets, String name, Sequence parent, Budget budget) {
    this.packets = packets;
    this.name = name;
    this.parent = parent;
    this.budget = budget;
  }

  /**
   * A lane with nothing after {@code time}. It is the one that was busy last, which leaves the
   * others to spans that began earlier and have yet to arrive.
   */
  Sequence take(long time) {
    Sequence lane = latest;
    if (isLatestFree && lane != null && lane.time <= time) {
      isLatestFree = false;
      return lane;
    }
    probe.time = time;
    lane = free.floor(probe);
    if (lane == null) {
      return packets.lane(name, parent);
    }
    free.remove(lane);
    budget.left++;
    return lane;
  }

  void giveBack(Sequence lane) {
    if (lane != latest) {
      if (isLatestFree && latest != null && budget.left > 0) {
        free.add(latest);
        budget.left--;
      }
      latest = lane;
    }
    isLatestFree = true;
  }

  void forgetAll() {
    budget.left += free.size();
    free.clear();
  }
}
