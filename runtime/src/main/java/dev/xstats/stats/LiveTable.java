package dev.xstats.stats;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.config.Letters;
import dev.xstats.config.Mask;
import dev.xstats.host.Failures;
import dev.xstats.host.Gate;
import dev.xstats.host.Warnings;
import dev.xstats.model.InstanceReading;
import dev.xstats.model.RowOptions;
import dev.xstats.model.RowReading;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import dev.xstats.model.Switches;
import dev.xstats.model.TableReading;
import dev.xstats.model.TableShares;
import dev.xstats.model.TableSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A loaded table: its gates, its storage and its instances. Every reading holds its lock. No method
 * runs a gauge's callback, as the caller may hold other locks: it calls an {@code ask} method
 * first.
 */
public final class LiveTable {
  private static final AtomicLong IDS = new AtomicLong();

  private final long id = IDS.incrementAndGet();
  private final TableSpec spec;
  private final Map<Character, Gate> gates;
  private final Layout layout;
  private final Store store;
  private final RowReader rowReader;

  @GuardedBy("this")
  private final Instances instances;

  private final int[] unstopped;

  @GuardedBy("this")
  private final int[] unstoppedSeen;

  /** For each letter, how many handles keep it on. */
  @GuardedBy("this")
  private final int[] holds = new int[26];

  /** The letters that the table itself keeps on. */
  @GuardedBy("this")
  private int alwaysOn;

  /** For each letter, how often it has been switched. */
  @GuardedBy("this")
  private final long[] switches = new long[26];

  @GuardedBy("this")
  private long[] switchesAtLoad = new long[26];

  @GuardedBy("this")
  private long[] switchesAtReset = switchesAtLoad;

  @GuardedBy("this")
  private long lostSeen;

  volatile @Nullable TableListener listener;

  /**
   * Makes a table with every gate still closed.
   *
   * @param gates one for each letter that has rows compiled in
   * @param gauges by row, those that are compiled in
   * @param unstopped for each of the last rows, how many woven calls had no stack left at their
   *     exit
   */
  public LiveTable(
      TableSpec spec, Map<Character, Gate> gates, Map<Integer, Gauge> gauges, int[] unstopped) {
    this.unstopped = unstopped;
    this.unstoppedSeen = new int[unstopped.length];
    this.spec = spec;
    this.gates = gates;
    this.layout = new Layout(spec);
    this.store = new Store(layout, CellBudget.of(layout));
    this.rowReader = new RowReader(layout, gauges);
    this.instances = new Instances(store, rowReader);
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

  /** Opens the gates that any mask or hold lets through and closes the others; true if any is. */
  synchronized boolean apply(Mask mask, List<Mask> held) {
    catchUp();
    int letters = lettersOf(mask) | Letters.UNMASKED | alwaysOn;
    for (Mask more : held) {
      letters |= lettersOf(more);
    }
    boolean anyOpen = false;
    for (Map.Entry<Character, Gate> entry : gates.entrySet()) {
      int letter = entry.getKey() - 'A';
      boolean open = Letters.contains(letters, entry.getKey()) || holds[letter] > 0;
      if (open != entry.getValue().isSetOpen()) {
        entry.getValue().set(open);
        switches[letter]++;
      }
      anyOpen |= open;
    }
    return anyOpen;
  }

  /** The letters that a mask gives this table. */
  public int lettersOf(Mask mask) {
    return mask.lettersFor(spec.name(), spec.categoryNames());
  }

  /** Warns, once for a mask, if its letters spell the name of one of this table's categories. */
  public void warnOfSpelledName(Mask mask) {
    mask.takeWarning(spec.name(), spec.categoryNames()).ifPresent(Warnings::warn);
  }

  /** Keeps some letters on for good. Call it before the table's first probe; it needs no engine. */
  public synchronized void keepOn(int letters) {
    alwaysOn = letters;
    for (Map.Entry<Character, Gate> entry : gates.entrySet()) {
      int letter = entry.getKey() - 'A';
      if (Letters.contains(letters, entry.getKey()) && switches[letter] == 0) {
        entry.getValue().set(true);
        switches[letter] = 1;
        switchesAtLoad[letter] = 1;
      }
    }
  }

  /** How many letters have ever been on. */
  synchronized int lettersEverOn() {
    int letters = 0;
    for (long count : switches) {
      letters += count > 0 ? 1 : 0;
    }
    return letters;
  }

  /** Adds 1 or -1 to the holds on some letters, which count from the next {@link #apply}. */
  synchronized void hold(int letters, int change) {
    for (char letter = 'A'; letter <= 'Z'; letter++) {
      holds[letter - 'A'] += Letters.contains(letters, letter) ? change : 0;
    }
  }

  /** Notes that no probe ran before the gates were set as they are now. */
  synchronized void startCoverage() {
    switchesAtLoad = switches.clone();
    switchesAtReset = switchesAtLoad;
  }

  /** Opens an instance until the handle is closed or {@code holder} is collected. */
  public Instances.Handle open(String name, SortedMap<String, String> tags, Object holder) {
    Instances.Handle handle;
    boolean firstOverflow;
    synchronized (this) {
      boolean warned = instances.hasOverflowed();
      handle = instances.open(name, tags, holder);
      firstOverflow = !warned && instances.hasOverflowed();
    }
    if (firstOverflow) {
      Warnings.warn(
          "table "
              + spec.name()
              + " has "
              + Instances.LIMIT
              + " open instances, so further ones share the instance \""
              + Instances.OTHER
              + "\"; close those that are no longer used");
    }
    TableListener told = listener;
    if (told != null) {
      told.opened(this, handle.instance());
    }
    return handle;
  }

  /** Lets go of an instance. A second call does nothing. */
  public synchronized void close(Instances.Handle handle) {
    instances.close(handle);
  }

  void collectObservers(List<GaugeCallback> into) {
    rowReader.gauges.values().forEach(gauge -> gauge.collectObservers(into));
  }

  /** Runs the callbacks of every gauge. */
  public void ask() {
    List<GaugeCallback> observers = new ArrayList<>();
    collectObservers(observers);
    GaugeCallback.askAll(observers);
  }

  /** Runs the callbacks of one row. */
  public void ask(int row) {
    Gauge gauge = rowReader.gauges.get(row);
    if (gauge != null) {
      gauge.ask();
    }
  }

  /** Lets every thread be collected once it ends, with no reading to come and release it. */
  synchronized void holdNoThreads() {
    instances.list().forEach(instance -> instance.store().forgetOwners());
    store.forgetOwners();
  }

  /** Sets a trap on each gate that is open. */
  synchronized void trapOpenGates(Gate.Trap trap) {
    for (Gate gate : gates.values()) {
      if (gate.isSetOpen()) {
        gate.setTrap(trap);
      }
    }
  }

  /** Reads one row, since the start or else since the last reset. */
  public synchronized RowReading read(int row, boolean sinceStart) {
    Selection columns = layout.select(row);
    Tallies total =
        total(each -> sinceStart ? each.sinceStart(each.read(columns)) : each.read(columns));
    return row(rowReader, row, total, sinceStart);
  }

  /** Adds up a reading of the table's store and of those of its open instances. */
  @GuardedBy("this")
  private Tallies total(Function<Store, Tallies> reader) {
    catchUp();
    List<LiveInstance> open = instances.list();
    Tallies total = reader.apply(store);
    for (LiveInstance instance : open) {
      total.addAll(reader.apply(instance.store()));
    }
    return total;
  }

  /** Reads one row of an instance, since the start or else since the last reset. */
  public synchronized RowReading read(LiveInstance instance, int row, boolean sinceStart) {
    Selection columns = layout.select(row);
    Tallies now = sinceStart ? instance.readSinceStart(columns) : instance.read(columns);
    return row(instance.rowReader, row, now, sinceStart);
  }

  /**
   * Reads one row of an instance with no name, since the start or else since the last reset.
   *
   * @param gauges the instance's, by row
   */
  public synchronized RowReading read(
      UnnamedStore instance, Map<Integer, Gauge> gauges, int row, boolean sinceStart) {
    catchUp();
    Tallies now = instance.read(layout.select(row), sinceStart);
    return row(new RowReader(layout, gauges), row, now, sinceStart);
  }

  @GuardedBy("this")
  private RowReading row(RowReader reader, int row, Tallies now, boolean sinceStart) {
    return sinceStart
        ? new RowReader(layout, reader.gauges).row(row, now, switchesOf(row, switchesAtLoad))
        : reader.row(row, now, switchesOf(row));
  }

  /**
   * The events of a row since the start. It allocates only if threads or instances have changed.
   */
  public synchronized long count(int row) {
    catchUp();
    int from = layout.column(row, 0);
    int to = layout.endOfCounts(row);
    List<LiveInstance> open = instances.list();
    long count = store.count(from, to);
    for (int i = 0; i < open.size(); i++) {
      count = Tallies.plus(count, open.get(i).count(from, to));
    }
    return count;
  }

  /** The events of a row in an instance since the start. */
  public synchronized long count(LiveInstance instance, int row) {
    return instance.count(layout.column(row, 0), layout.endOfCounts(row));
  }

  /** Reads every row. */
  public TableReading read() {
    return readAll(false);
  }

  synchronized TableReading readTotals() {
    return new TableReading(id, spec, rows(rowReader, total(each -> each.read(layout.all)), false));
  }

  TableReading readAndReset() {
    return readAll(true);
  }

  private synchronized TableReading readAll(boolean reset) {
    catchUp();
    List<LiveInstance> open = instances.sorted();
    Tallies total = reset ? store.readAndReset() : store.read(layout.all);
    Map<RowSpec, RowReading> blanks = new HashMap<>();
    List<InstanceReading> shares = new ArrayList<>(open.size());
    for (LiveInstance instance : open) {
      Tallies share = reset ? instance.store().readAndReset() : instance.read(layout.all);
      total.addAll(share);
      shares.add(
          new InstanceReading(
              instance.id,
              instance.name,
              instance.tags,
              withBlanks(rows(instance.rowReader, share, reset), blanks)));
    }
    TableReading reading =
        new TableReading(id, spec, rows(rowReader, total, reset), List.copyOf(shares));
    if (reset) {
      switchesAtReset = switches.clone();
    }
    return reading;
  }

  /**
   * Reads for a bridge, which no reset shows in and which shows in no other reading.
   *
   * @param startsWindow whether to start a new window for the recent maximum
   */
  public synchronized TableShares readShares(boolean startsWindow) {
    catchUp();
    List<LiveInstance> open = new ArrayList<>(instances.list());
    open.sort(Comparator.comparingLong(LiveInstance::id));
    Map<RowSpec, RowReading> blanks = new HashMap<>();
    List<InstanceReading> shares = new ArrayList<>(open.size());
    for (LiveInstance instance : open) {
      List<RowReading> rows =
          sinceStart(instance.rowReader, instance.store().readRecent(startsWindow));
      shares.add(
          new InstanceReading(instance.id, instance.name, instance.tags, withBlanks(rows, blanks)));
    }
    return new TableShares(sinceStart(rowReader, store.readRecent(startsWindow)), shares);
  }

  /** The ids of the open instances. */
  public synchronized Set<Long> openInstances() {
    return instances.list().stream().map(LiveInstance::id).collect(Collectors.toSet());
  }

  private List<RowReading> sinceStart(RowReader of, Tallies now) {
    return rows(new RowReader(layout, of.gauges), now, false);
  }

  /** Instances share one reading of a row that they never used, which is most rows of most. */
  private static List<RowReading> withBlanks(
      List<RowReading> rows, Map<RowSpec, RowReading> blanks) {
    return rows.stream()
        .map(
            row ->
                row.spec().kind() != StatKind.GAUGE && row.sinceStart().count() == 0
                    ? blanks.computeIfAbsent(row.spec(), spec -> row)
                    : row)
        .toList();
  }

  private List<RowReading> rows(RowReader of, Tallies now, boolean reset) {
    List<RowReading> rows = of.rows(now, this::switchesOf);
    if (reset) {
      of.baseline = now;
    }
    return rows;
  }

  /** Adds the cells that the current thread has, in the table and in its instances. */
  synchronized void collectOwnCells(ThreadCells into) {
    store.collectOwnCell(into);
    instances.list().forEach(instance -> instance.store().collectOwnCell(into));
  }

  /** Notes where a capture starts, and restarts the extremes for it. */
  synchronized void start(CaptureState capture) {
    restart(capture, total(Store::readForNewCapture));
  }

  @GuardedBy("this")
  private void restart(CaptureState capture, Tallies total) {
    CaptureState.OfTable start = capture.of(layout);
    start.taken = new Extremes(layout.all);
    start.baseline = capture.thread == null ? total : totalOf(capture.thread);
    start.switches = switches.clone();
  }

  /** Reads what has been recorded in a capture, as its period. */
  synchronized TableReading read(CaptureState capture) {
    catchUp();
    return readingOf(
        capture,
        capture.thread == null
            ? total(each -> each.readCells(layout.all))
            : totalOf(capture.thread));
  }

  /**
   * Reads a capture of all threads, and starts it again. Each event falls in exactly one reading.
   */
  synchronized TableReading readAndRestart(CaptureState capture) {
    Tallies total = total(Store::readForNewCapture);
    TableReading reading = readingOf(capture, total);
    restart(capture, total);
    return reading;
  }

  @GuardedBy("this")
  private TableReading readingOf(CaptureState capture, Tallies total) {
    CaptureState.OfTable start = capture.of(layout);
    start.taken.widen(total);
    RowReader reader = new RowReader(layout, rowReader.gauges);
    reader.baseline = start.baseline;
    long[] atStart = start.switches == null ? switchesAtLoad : start.switches;
    return new TableReading(id, spec, reader.rows(total, row -> switchesOf(row, atStart)));
  }

  private Tallies totalOf(ThreadCells thread) {
    Tallies total = new Tallies(layout.all);
    Tallies scratch = new Tallies(layout.all);
    for (Cell cell : thread.of(layout)) {
      cell.read(total, scratch);
    }
    return total;
  }

  private synchronized Switches switchesOf(int row) {
    return switchesOf(row, switchesAtReset);
  }

  private synchronized Switches switchesOf(int row, long[] atStart) {
    int letter = spec.rows().get(row).category() - 'A';
    return new Switches(switchesAtLoad[letter], atStart[letter], switches[letter]);
  }

  /** Accounts for what probes had no room to record. */
  @GuardedBy("this")
  private void catchUp() {
    for (int i = 0; i < unstopped.length; i++) {
      int due;
      synchronized (unstopped) {
        due = unstopped[i];
      }
      for (; due - unstoppedSeen[i] > 0; unstoppedSeen[i]++) {
        recordExit(spec.rows().size() - unstopped.length + i);
      }
    }
    long lost = Failures.lostEvents();
    if (lost != lostSeen) {
      lostSeen = lost;
      // A lost event may have been of any row that is on, so each counts as off for a moment.
      for (int letter = 0; letter < switches.length; letter++) {
        switches[letter] += switches[letter] % 2 * 2;
      }
    }
  }

  /** Keeps totals exact: such a call is no longer in flight, or is one that took no time. */
  private void recordExit(int row) {
    RowOptions options = spec.rows().get(row).options();
    int unknownLabel = options.parts() - 1;
    Gauge gauge = rowReader.gauges.get(row);
    Gate gate = gates.get(spec.rows().get(row).category());
    if (gauge != null) {
      gauge.add(unknownLabel, -1);
    } else if (gate != null && gate.isOpen()) {
      if (options.isSampled()) {
        store.countShared(layout.untimedColumn(row, unknownLabel), 1);
      } else {
        store.recordShared(layout.column(row, unknownLabel), 0);
      }
    }
  }
}
