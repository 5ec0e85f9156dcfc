package dev.xstats.stats;

import dev.xstats.gate.Gate;
import dev.xstats.mask.Letters;
import dev.xstats.mask.Mask;
import dev.xstats.model.Amount;
import dev.xstats.model.Reading;
import dev.xstats.model.RowReading;
import dev.xstats.model.RowSpec;
import dev.xstats.model.Switches;
import dev.xstats.model.TableReading;
import dev.xstats.model.TableSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A loaded table: its gates, its storage, and the baseline that a reset moves. */
public final class LiveTable {
  private static final AtomicLong IDS = new AtomicLong();

  private final long id = IDS.incrementAndGet();
  private final TableSpec spec;
  private final Map<Character, Gate> gates;
  private final Store store;
  private final int[] unstopped;
  private final int[] unstoppedSeen;

  /** For each letter, how often it has been switched. Guarded by this, as are the baselines. */
  private final long[] switches = new long[26];

  private long[] switchesAtLoad = new long[26];
  private long[] switchesAtReset = switchesAtLoad;
  private @Nullable Tallies baseline;

  /**
   * Makes a table with every gate still closed.
   *
   * @param gates one for each letter that has rows compiled in
   * @param unstopped for each of the last rows, how many woven timers ran out of stack
   */
  public LiveTable(TableSpec spec, Map<Character, Gate> gates, int[] unstopped) {
    this.unstopped = unstopped;
    this.unstoppedSeen = new int[unstopped.length];
    this.spec = spec;
    this.gates = gates;
    this.store = new Store(spec);
  }

  /** Tells this table from every other. */
  public long id() {
    return id;
  }

  /** The declaration. */
  public TableSpec spec() {
    return spec;
  }

  /** Where probes record. */
  public Store store() {
    return store;
  }

  /** Opens the gates that the mask lets through and closes the others; true if any is open. */
  synchronized boolean apply(Mask mask) {
    recordUnstopped();
    int letters = mask.lettersFor(spec.name()) | Letters.UNMASKED;
    boolean anyOpen = false;
    for (Map.Entry<Character, Gate> entry : gates.entrySet()) {
      boolean open = Letters.contains(letters, entry.getKey());
      if (open != entry.getValue().isOpen()) {
        switches[entry.getKey() - 'A']++;
        entry.getValue().set(open);
      }
      anyOpen |= open;
    }
    return anyOpen;
  }

  /** Notes that no probe ran before the gates were set as they are now. */
  synchronized void startCoverage() {
    switchesAtLoad = switches.clone();
    switchesAtReset = switchesAtLoad;
  }

  /** Reads one row. */
  public synchronized RowReading read(int row) {
    recordUnstopped();
    return reading(row, store.read(row, row + 1));
  }

  /** Reads every row. */
  public synchronized TableReading read() {
    recordUnstopped();
    return reading(store.read(0, spec.rows().size()));
  }

  synchronized TableReading readAndReset() {
    recordUnstopped();
    Tallies now = store.readAndReset();
    TableReading reading = reading(now);
    baseline = now;
    switchesAtReset = switches.clone();
    return reading;
  }

  /** Keeps the count exact: a call that could not stop its timer is one that took no time. */
  private void recordUnstopped() {
    for (int i = 0; i < unstopped.length; i++) {
      int row = spec.rows().size() - unstopped.length + i;
      for (int due = unstopped[i]; due - unstoppedSeen[i] > 0; unstoppedSeen[i]++) {
        Gate gate = gates.get(spec.rows().get(row).category());
        if (gate != null && gate.isOpen()) {
          store.recordShared(row, 0);
        }
      }
    }
  }

  private TableReading reading(Tallies now) {
    List<RowReading> rows = new ArrayList<>();
    for (int row = 0; row < spec.rows().size(); row++) {
      rows.add(reading(row, now));
    }
    return new TableReading(id, spec, List.copyOf(rows));
  }

  private RowReading reading(int row, Tallies now) {
    RowSpec declared = spec.rows().get(row);
    Amount sinceStart = now.amount(row);
    Amount sinceReset = baseline == null ? sinceStart : sinceStart.minus(baseline.amount(row));
    Reading period = new Reading(declared.kind(), sinceReset, now.min(row), now.max(row));
    int letter = declared.category() - 'A';
    return new RowReading(
        declared,
        period,
        Reading.withoutExtremes(declared.kind(), sinceStart),
        new Switches(switchesAtLoad[letter], switchesAtReset[letter], switches[letter]));
  }
}
