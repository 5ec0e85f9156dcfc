package dev.xstats.facade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.StatRow;
import dev.xstats.StatValue;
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
public final class OpenInstance {
  private static final int LONGEST_TEXT = 1000;

  private final DeclaredTable declared;
  private final LiveTable table;
  private final Instances.Handle handle;
  private final InstanceStore store;

  /** Opens it. Names often come from outside the program, so a null is just the text "null". */
  public OpenInstance(
      DeclaredTable declared, @Nullable String name, @Nullable Map<String, String> tags) {
    SortedMap<String, String> copy = new TreeMap<>();
    if (tags != null) {
      tags.forEach((key, value) -> copy.put(clean(key), clean(value)));
    }
    this.declared = declared;
    this.table = declared.live();
    this.handle = table.open(clean(name), Collections.unmodifiableSortedMap(copy), this);
    this.store = handle.instance().store();
  }

  /** Names that a report could not tell apart, or a reader not take, must be one instance. */
  private static String clean(@Nullable String text) {
    String whole = String.valueOf(text);
    return new String(
        whole.substring(0, Math.min(whole.length(), LONGEST_TEXT)).getBytes(UTF_8), UTF_8);
  }

  /** Has a callback removed when this hold ends, and returns what removes it sooner. */
  public Runnable untilClosed(Runnable remover) {
    return handle.untilClosed(remover);
  }

  /** The instance. */
  public LiveInstance live() {
    return handle.instance();
  }

  /** Where its probes record. */
  public InstanceStore store() {
    return store;
  }

  /** Reads its share of a row. */
  public StatValue read(StatRow row) {
    DeclaredRow wanted = DeclaredRow.of(row);
    if (wanted.table() != declared) {
      throw new IllegalArgumentException(row + " is not a row of " + declared.name());
    }
    table.ask(live(), wanted.index());
    return ValueView.of(table.read(live(), wanted.index()));
  }

  /** Lets go. A second call does nothing. */
  public void close() {
    table.close(handle);
  }
}
