package dev.xstats.profile;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Numbers the names of regions from 1. A dump reads them without the lock. */
public final class Labels {
  static final int MOST = 250_000;

  private static final Label OTHERS = new Label('H', "(other regions)");
  private static final Map<String, Integer> IDS = new HashMap<>();

  private static volatile Label[] byId = new Label[64];
  private static int count;

  private Labels() {}

  /** Gives the label the number of its name. */
  static synchronized void number(Label label, Mishaps mishaps) {
    Label kept = label;
    if (count >= MOST && !IDS.containsKey(label.name())) {
      mishaps.tooManyRegions(label);
      kept = OTHERS;
    }
    Integer id = IDS.get(kept.name());
    if (id == null) {
      id = ++count;
      Label[] labels = count < byId.length ? byId : Arrays.copyOf(byId, 2 * count);
      labels[count] = kept;
      byId = labels;
      IDS.put(kept.name(), id);
    }
    label.id = id;
  }

  /** The first label that got a number. */
  public static Label get(int id) {
    return byId[id];
  }
}
