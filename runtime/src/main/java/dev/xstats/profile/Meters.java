package dev.xstats.profile;

import dev.xstats.model.Metric;
import java.util.List;
import java.util.Set;

/** The metrics that this JVM can read, and a thread's meters for them. */
public interface Meters {
  /** Meters for the current thread. The first is for time, whether or not that was asked for. */
  List<Meter> ofCurrentThread();

  /** The metrics whose readings have all been good. */
  Set<Metric> readable();
}
