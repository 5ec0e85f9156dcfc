package dev.xstats.metrics;

import dev.xstats.config.Mask;
import dev.xstats.stats.TableRegistry;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What an operator may read and switch in the runtime from outside the program. */
public interface Controls {
  /** One of the three run-time masks, by the first word of its name. */
  record Switch(String name, String effect, Supplier<Mask> getter, Consumer<Mask> setter) {}

  /** The loaded tables. */
  TableRegistry tables();

  /** The rows as time series. */
  Metrics metrics();

  /** The masks of the statistics, the trace and the profile. */
  List<Switch> masks();

  /** The text summary. */
  String summary();

  /** The JSON report. */
  String json();

  /** Starts a recording, and returns what stops it. */
  Runnable startRecording(Map<String, String> settings);

  /** Writes a report where the settings say. */
  void dump();
}
