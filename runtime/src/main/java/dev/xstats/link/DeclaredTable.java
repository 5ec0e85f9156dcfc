package dev.xstats.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.Registration;
import dev.xstats.StatRow;
import dev.xstats.config.Letters;
import dev.xstats.config.Mask;
import dev.xstats.event.TracedTable;
import dev.xstats.event.Tracer;
import dev.xstats.host.Failures;
import dev.xstats.host.Gate;
import dev.xstats.host.Headroom;
import dev.xstats.lifecycle.Engine;
import dev.xstats.lifecycle.Launcher;
import dev.xstats.lifecycle.Startup;
import dev.xstats.model.RowOptions;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import dev.xstats.model.TableSpec;
import dev.xstats.model.TotalSpec;
import dev.xstats.output.SummaryText;
import dev.xstats.stats.Gauge;
import dev.xstats.stats.Layout;
import dev.xstats.stats.LiveTable;
import dev.xstats.stats.Store;
import dev.xstats.stats.Stripes;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A table as generated code declares it, in the few plain objects that can be had without starting
 * the engine. It is filled in by its class's initialiser, and complete once it registers.
 */
final class DeclaredTable implements Consumer<Engine>, Gate.Trap {
  private final String name;
  private final String compiledOut;
  private final String traceCompiledOut;
  private final List<DeclaredRow> rows = new ArrayList<>();
  private final List<String[]> totals = new ArrayList<>();
  private final Map<Character, String> categoryNames = new HashMap<>();
  private final Map<Character, Gate> gates = new HashMap<>();
  private final Map<Character, Gate> traceGates = new HashMap<>();
  private final Map<Integer, RowOptions> options = new HashMap<>();
  private final Map<Integer, Gauge> gauges = new HashMap<>();
  private int arrayElements;
  private String alwaysOn = "";
  private final Gate messageGate = new Gate();
  private volatile @Nullable TracedTable traced;
  private @Nullable MemberRows members;

  /** Set once, under the lock. */
  private volatile @Nullable LiveTable live;

  private @Nullable Store store;

  /** Kept here, one load from a probe: an atomic add waits for every load before it. */
  private long @Nullable [] stripedCounts;

  /** Starts a table, given the letters that each compile-time mask left out. */
  DeclaredTable(String name, String compiledOut, String traceCompiledOut) {
    this.name = name;
    this.compiledOut = compiledOut;
    this.traceCompiledOut = traceCompiledOut;
  }

  /** The qualified name. */
  String name() {
    return name;
  }

  /** The gate of the table's messages. */
  MutableCallSite messageGate() {
    return messageGate;
  }

  /** Notes the options of a row that is yet to be added; {@code labels} has commas between. */
  void addOptions(
      int row, String unit, boolean percentiles, int sampleEvery, String by, String labels) {
    List<String> constants = labels.isEmpty() ? List.of() : List.of(labels.split(",", -1));
    options.put(row, new RowOptions(unit, percentiles, sampleEvery, by, constants));
  }

  /** Adds to the options of a row that is yet to be added; {@code edges} may be empty. */
  void addOptions(int row, boolean hasOutcome, String edges) {
    RowOptions given = options.getOrDefault(row, RowOptions.NONE);
    given = hasOutcome ? given.withOutcome() : given;
    options.put(row, edges.isEmpty() ? given : given.withEdges(edges));
  }

  /** Adds a row. */
  StatRow addRow(String kind, String rowName, char category, String description) {
    Gate gate = isCompiledIn(category) ? gateOf(gates, category) : new Gate();
    Gate traceGate =
        gateOf(traceGates, rowName.endsWith("_LOCAL") ? (char) (category | 0x20) : category);
    RowOptions given = options.get(rows.size());
    int elements = given == null ? 0 : Layout.arrayColumns(StatKind.valueOf(kind), given);
    String[] labels =
        given == null ? new String[0] : given.withoutOutcome().labels().toArray(new String[0]);
    Map<String, Integer> parts = new HashMap<>();
    for (int part = 0; part < labels.length; part++) {
      labels[part] = labels[part].intern();
      parts.put(labels[part], part);
    }
    DeclaredRow row =
        new DeclaredRow(
            this,
            rows.size(),
            gate,
            traceGate,
            kind,
            kind.equals("COUNTER"),
            kind.equals("TIME_VAL"),
            rowName,
            category,
            description,
            elements == 0 ? -1 : arrayElements,
            labels,
            parts,
            given == null ? 0 : given.labels().size(),
            given != null && given.hasOutcome() ? 2 : 1,
            0,
            given == null ? 1 : given.sampleEvery(),
            given != null && given.percentiles());
    arrayElements += elements;
    rows.add(row);
    return row;
  }

  /** Makes the gauges, which track from now on, whether or not the engine ever starts. */
  Map<Integer, Gauge> makeGauges(boolean hasInstances) {
    for (DeclaredRow row : rows) {
      if (row.kind().equals("GAUGE") && isCompiledIn(row.category())) {
        gauges.put(row.index(), new Gauge(row.toString(), row.labels() + 1, hasInstances));
      }
    }
    return gauges;
  }

  /** Keeps the letters that a mask gives this table counted until the result is closed. */
  Registration enable(String mask) {
    Mask parsed = Mask.parse(mask);
    List<String> unknown = parsed.namesOtherThan(categoryNames.values());
    if (!unknown.isEmpty()) {
      throw new IllegalArgumentException(name + " has no category named " + unknown.get(0));
    }
    LiveTable table = live();
    table.warnOfSpelledName(parsed);
    return Launcher.engine().tables().hold(table, table.lettersOf(parsed))::run;
  }

  /** Notes the letters to count from the first event, whatever the mask says. */
  void keepOn(String letters) {
    alwaysOn = letters;
  }

  /** The row at a position. */
  StatRow row(int index) {
    return rows.get(index);
  }

  /** The table's own gauges, by row. */
  Map<Integer, Gauge> gauges() {
    return gauges;
  }

  private static Gate gateOf(Map<Character, Gate> gates, char letter) {
    Gate gate = gates.get(letter);
    if (gate == null) {
      gate = new Gate();
      gates.put(letter, gate);
    }
    return gate;
  }

  private boolean isCompiledIn(char category) {
    return compiledOut.indexOf(category) < 0;
  }

  /** Adds a total. */
  void addTotal(String kind, char category, String label, String rate) {
    totals.add(new String[] {String.valueOf(category), kind, label, rate});
  }

  /** Names a letter. */
  void nameCategory(char letter, String categoryName) {
    categoryNames.put(letter, categoryName);
  }

  /** Notes that the last rows are declared on members. */
  void endWith(MemberRows memberRows) {
    members = memberRows;
  }

  /**
   * Makes the table known, and opens its gates if the mask says so. It is called from a class's
   * initialiser, so it throws nothing: with no room to start, it leaves that to the next probe.
   */
  void register() {
    if (!tryRegister()) {
      messageGate.setTrap(this);
      for (int i = 0; i < rows.size(); i++) {
        rows.get(i).gate().setTrap(this);
        rows.get(i).traceGate().setTrap(this);
      }
    }
  }

  /** False if a later try may do better. */
  private boolean tryRegister() {
    try {
      if (!alwaysOn.isEmpty()) {
        storage().keepOn(Letters.of(alwaysOn));
      }
      if (gates.containsKey('U') || !Startup.defer(this)) {
        join(Launcher.engine(), true);
      }
      return true;
    } catch (Throwable failure) {
      try {
        return Startup.givesUp(failure);
      } catch (Throwable noRoomToTell) {
        return false;
      }
    }
  }

  /** Tries again to register, for a probe. */
  @Override
  public void spring(Gate gate) {
    if (tryRegister()) {
      messageGate.clearTrap(this);
      for (int i = 0; i < rows.size(); i++) {
        rows.get(i).gate().clearTrap(this);
        rows.get(i).traceGate().clearTrap(this);
      }
    } else if (!gate.isSetOpen() && !isTraceGate(gate)) {
      // A row's probe tests two gates, and is one event.
      Failures.lost(null);
    }
  }

  private boolean isTraceGate(Gate gate) {
    for (int i = 0; i < rows.size(); i++) {
      if (rows.get(i).traceGate() == gate) {
        return true;
      }
    }
    return false;
  }

  /** Joins an engine that started after this table was loaded. */
  @Override
  public void accept(Engine engine) {
    join(engine, false);
  }

  /**
   * Hands the table to the engine, which sets its gates. If that throws, it can be done again.
   *
   * @param unused whether none of its probes can have run yet
   */
  private void join(Engine engine, boolean unused) {
    LiveTable table = activate();
    TracedTable tracing = tracing(table, engine.tracer());
    engine.tables().add(table, unused);
    engine.tracer().add(tracing);
    engine.warnOfSpelledNames(table);
  }

  private synchronized TracedTable tracing(LiveTable table, Tracer tracer) {
    TracedTable made = traced;
    if (made == null) {
      made = new TracedTable(table.spec(), traceGates, messageGate, traceCompiledOut, tracer);
      traced = made;
    }
    return made;
  }

  /** Writes the table's summary, passing on a failure of {@code out} unchecked. */
  void dump(Appendable out) {
    live().ask();
    String text = SummaryText.of(Launcher.engine().shapes(), live().read());
    try {
      if (out instanceof PrintStream stream) {
        // Its own charset may not be UTF-8.
        stream.write(text.getBytes(UTF_8));
      } else {
        out.append(text);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Where a probe that has passed a trace gate sends its event. */
  TracedTable traced() {
    // Pairs with the fence of Gate: the read of the gate itself was a plain one.
    VarHandle.loadLoadFence();
    return Objects.requireNonNull(traced);
  }

  /** Makes the storage, once. No gate is open before this. */
  private synchronized LiveTable activate() {
    LiveTable made = live;
    if (made == null) {
      made =
          new LiveTable(spec(), gates, gauges, members == null ? new int[0] : members.unstopped());
      store = made.store();
      live = made;
    }
    return made;
  }

  /** The table's storage and figures, with no engine: a library's own numbers start nothing. */
  LiveTable storage() {
    LiveTable made = live;
    if (made != null) {
      return made;
    }
    Headroom.require();
    return activate();
  }

  private TableSpec spec() {
    List<RowSpec> rowSpecs = new ArrayList<>();
    for (DeclaredRow row : rows) {
      rowSpecs.add(
          new RowSpec(
              row.name(),
              StatKind.valueOf(row.kind()),
              row.category(),
              row.description(),
              isCompiledIn(row.category()),
              members != null && members.lacksWeaving(rows.size() - row.index()),
              options.getOrDefault(row.index(), RowOptions.NONE)));
    }
    List<TotalSpec> totalSpecs = new ArrayList<>();
    for (String[] total : totals) {
      totalSpecs.add(
          new TotalSpec(total[0].charAt(0), StatKind.valueOf(total[1]), total[2], total[3]));
    }
    return new TableSpec(
        name, List.copyOf(rowSpecs), List.copyOf(totalSpecs), Map.copyOf(categoryNames));
  }

  /** The table's storage and figures, which starts the engine if need be. */
  LiveTable live() {
    Launcher.engine();
    return activate();
  }

  /**
   * Where a probe records. A gate is not a memory barrier, so a probe may pass one and yet not see
   * the store; what it does see is whole, as a store's fields are final or guarded.
   */
  Store store() {
    Store seen = store;
    return seen != null ? seen : activate().store();
  }

  /** Counts events of a virtual thread, or an amount that a cell cannot take. */
  void countShared(int row, long amount) {
    long[] words = stripedCounts;
    if (amount == 1 && words != null) {
      Stripes.increment(words, row);
    } else {
      countSharedSlowly(row, amount);
    }
  }

  private void countSharedSlowly(int row, long amount) {
    try {
      if (amount == 1) {
        stripedCounts = store().stripedCounts();
      }
      store().countShared(row, amount);
    } catch (Throwable failure) {
      Failures.inProbe(failure);
    }
  }
}
