package dev.xstats.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.event.EventRecords;
import dev.xstats.stats.InstanceStore;
import dev.xstats.stats.Instances;
import dev.xstats.stats.LiveInstance;
import dev.xstats.stats.LiveTable;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The program's hold on an instance, which ends when this object is closed or collected. */
final class OpenInstance {
  private static final int LONGEST_TEXT = 1000;

  private final LiveTable table;
  private final Instances.Handle handle;
  private final InstanceStore store;
  private final String tracedName;

  /** Opens it. Names often come from outside the program, so a null is just the text "null". */
  OpenInstance(DeclaredTable declared, @Nullable String name, @Nullable Map<String, String> tags) {
    SortedMap<String, String> copy = new TreeMap<>();
    if (tags != null) {
      tags.forEach((key, value) -> copy.put(clean(key), clean(value)));
    }
    this.table = declared.live();
    this.handle = table.open(clean(name), Collections.unmodifiableSortedMap(copy), this);
    this.store = handle.instance().store();
    String whole = handle.instance().name();
    this.tracedName = whole.substring(0, Math.min(whole.length(), EventRecords.LONGEST_INSTANCE));
  }

  /** Names that a report could not tell apart, or a reader not take, must be one instance. */
  private static String clean(@Nullable String text) {
    String whole = String.valueOf(text);
    return new String(
        whole.substring(0, Math.min(whole.length(), LONGEST_TEXT)).getBytes(UTF_8), UTF_8);
  }

  /** Has a callback removed when this hold ends, and returns what removes it sooner. */
  Runnable untilClosed(Runnable remover) {
    return handle.untilClosed(remover);
  }

  /** The instance. */
  LiveInstance live() {
    return handle.instance();
  }

  /** As much of the instance's name as a trace event holds. */
  String tracedName() {
    return tracedName;
  }

  /** Where its probes record. */
  InstanceStore store() {
    return store;
  }

  /** Lets go. A second call does nothing. */
  void close() {
    table.close(handle);
  }
}
