package dev.xstats.processor.javac;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import javax.lang.model.util.Elements;

/** Remembers the compilations in which an XStats processor has started. */
final class Presence {
  private static final Set<Elements> STARTED =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private Presence() {}

  /** Notes that a processor has started, and says whether it is the first. */
  static boolean announce(Elements compilation) {
    return STARTED.add(compilation);
  }
}
