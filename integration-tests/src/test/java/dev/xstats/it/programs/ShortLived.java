package dev.xstats.it.programs;

import dev.xstats.annotations.Counter;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatsTable;
import java.util.ArrayList;
import java.util.List;
import javax.management.JMException;

/** Makes a million unnamed instances, and prints what they read and what they left behind. */
public final class ShortLived {
  @StatsTable(instances = true, alwaysOn = "C")
  enum Cache {
    @Counter(category = 'C')
    HIT,
    @Counter(category = 'C')
    MISS,
    @IntVal(category = 'W')
    WEIGHT
  }

  private ShortLived() {}

  /** Takes no arguments. */
  public static void main(String[] args) throws JMException {
    int wrong = useAndDrop(1_000);
    long before = Heap.used();
    wrong += useAndDrop(999_000);
    long left = Heap.used() - before;
    List<CacheStats.Instance> kept = new ArrayList<>();
    for (int i = 0; i < 10_000; i++) {
      kept.add(CacheStats.newInstance());
      kept.get(i).countMiss();
    }
    long each = (Heap.used() - before - left) / kept.size();
    System.out.println(wrong + " " + CacheStats.HIT.lifetimeCount() + " " + left + " " + each);
  }

  /** Returns how many instances read anything but their own events. */
  private static int useAndDrop(int instances) {
    int wrong = 0;
    for (int i = 0; i < instances; i++) {
      CacheStats.Instance cache = CacheStats.newInstance();
      cache.countHit(i % 4);
      cache.countHit();
      wrong += cache.lifetimeCount(CacheStats.HIT) == i % 4 + 1 ? 0 : 1;
    }
    return wrong;
  }
}
