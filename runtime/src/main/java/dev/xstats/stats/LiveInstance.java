package dev.xstats.stats;

import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** An instance of a table. Only its {@link LiveTable} changes it, under its lock. */
public final class LiveInstance {
  final long id;
  final String name;
  final SortedMap<String, String> tags;
  final RowReader rowReader;
  private final InstanceStore store;

  /** How many of the program's objects stand for it. */
  int handles;

  /** The figures when it was closed. */
  private @Nullable Tallies last;

  LiveInstance(
      long id, String name, SortedMap<String, String> tags, Store table, RowReader totals) {
    this.id = id;
    this.name = name;
    this.tags = tags;
    this.store = new InstanceStore(table);
    this.rowReader = new RowReader(table.layout(), Gauge.forInstance(totals.gauges));
  }

  /** Tells it from every other instance that its table has had; later ones have greater ids. */
  public long id() {
    return id;
  }

  /** Its tags. */
  public SortedMap<String, String> tags() {
    return tags;
  }

  /** The name under which it is reported. */
  public String name() {
    return name;
  }

  /** Where its probes record. */
  public InstanceStore store() {
    return store;
  }

  /** Its gauges, by row. */
  public Map<Integer, Gauge> gauges() {
    return rowReader.gauges;
  }

  Tallies read(Selection columns) {
    return last != null ? last : store.read(columns);
  }

  Tallies readSinceStart(Selection columns) {
    return store.sinceStart(read(columns).copy(columns));
  }

  long count(int from, int to) {
    return last != null ? last.count(store.layout(), from, to) : store.count(from, to);
  }

  void close() {
    last = store.close();
  }
}
