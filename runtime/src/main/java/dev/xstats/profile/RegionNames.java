package dev.xstats.profile;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Numbers the names of regions from 1. A dump reads them without the lock. */
public final class RegionNames {
  static final int MOST = 250_000;

  private static final RegionName OTHERS = new RegionName('H', "(other regions)");

  @GuardedBy("RegionNames.class")
  private static final Map<String, Integer> IDS = new HashMap<>();

  private static volatile RegionName[] byId = new RegionName[64];

  @GuardedBy("RegionNames.class")
  private static int count;

  private RegionNames() {}

  /** Gives the region the number of its name. */
  static synchronized void number(RegionName region, DeferredWarnings warnings) {
    RegionName kept = region;
    if (count >= MOST && !IDS.containsKey(region.name())) {
      warnings.tooManyRegions(region);
      kept = OTHERS;
    }
    Integer id = IDS.get(kept.name());
    if (id == null) {
      id = count + 1;
      RegionName[] names = id < byId.length ? byId : Arrays.copyOf(byId, 2 * id);
      names[id] = kept;
      byId = names;
      count = id;
      IDS.put(kept.name(), id);
    }
    region.id = id;
  }

  /** The first region that got a number. */
  public static RegionName get(int id) {
    return byId[id];
  }
}
