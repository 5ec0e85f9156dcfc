package dev.xstats.link;

import dev.xstats.Registration;
import dev.xstats.StatRow;
import dev.xstats.host.Clock;
import dev.xstats.host.Failures;
import dev.xstats.host.Gate;
import dev.xstats.host.Warnings;
import dev.xstats.stats.Store;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a generated class calls. Users ship that code in their jars, so every method here keeps its
 * meaning in later releases; programs should not call them.
 *
 * <p>The methods that a probe runs while it is off are each under the 35 bytes of bytecode that the
 * JIT inlines anywhere.
 */
public final class Table {
  /** The newest generated code that this runtime can serve. */
  private static final int LINK_LEVEL = 3;

  /** The token of a timer that was started while off; a field that was never set is one too. */
  private static final long NOT_TIMING = 0;

  /** The token of a sampled timer whose call is only counted. */
  private static final long UNTIMED = 1;

  private static final String EVERY_LETTER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

  private final int linkLevel;
  private final DeclaredTable declared;

  /**
   * Starts declaring a table.
   *
   * @param linkLevel the level of this package that the generated code needs
   * @param name the table's qualified name
   * @param compiledOut the letters that the compile-time statistics mask left out
   * @param traceCompiledOut the same for the trace mask
   */
  public Table(int linkLevel, String name, String compiledOut, String traceCompiledOut) {
    this.linkLevel = linkLevel;
    this.declared =
        isLinked()
            ? new DeclaredTable(name, compiledOut, traceCompiledOut)
            : new DeclaredTable(name, EVERY_LETTER, EVERY_LETTER);
  }

  /**
   * Whether this runtime has the level that the code needs. If not, every probe stays off, and the
   * code must call only the methods of level 2, which every released runtime has.
   */
  public boolean isLinked() {
    return linkLevel <= LINK_LEVEL;
  }

  /**
   * Not for generated code: {@code xstats live} calls it by name. It is here since this class is
   * loaded wherever a table is, and outlasts any shrinking of a jar.
   */
  public static BinaryOperator<String> xstatsLiveSession() {
    return LiveSession.open();
  }

  /** Declares the next row, a counter. */
  public StatRow counter(String name, char category, String description) {
    return declared.addRow("COUNTER", name, category, description);
  }

  /** Declares the next row, a value. */
  public StatRow intVal(String name, char category, String description) {
    return declared.addRow("INT_VAL", name, category, description);
  }

  /** Declares the next row, a time. */
  public StatRow timeVal(String name, char category, String description) {
    return declared.addRow("TIME_VAL", name, category, description);
  }

  /** Level 2: declares the next row, a gauge. */
  public StatRow gauge(String name, char category, String description) {
    return declared.addRow("GAUGE", name, category, description);
  }

  /**
   * Level 2: gives the options of a row that is yet to be declared.
   *
   * @param row its position
   * @param by the simple name of the enum that labels it, or empty
   * @param labels that enum's constants, with commas between
   */
  public void options(
      int row, String unit, boolean percentiles, int sampleEvery, String by, String labels) {
    declared.addOptions(row, unit, percentiles, sampleEvery, by, labels);
  }

  /**
   * Level 3: adds to the {@link #options} of a row.
   *
   * @param edges those of its exported buckets, with commas between; times are in nanoseconds
   */
  public void moreOptions(int row, boolean hasOutcome, String edges) {
    declared.addOptions(row, hasOutcome, edges);
  }

  /** Level 3: what the probes of a row with an outcome record a failure in. */
  public StatRow failuresOf(StatRow row) {
    return ((DeclaredRow) row).forFailures();
  }

  /** Level 2: the table itself as a target. Call it once, after the last row is declared. */
  public Target target(boolean hasInstances) {
    return Target.ofTable(declared, hasInstances);
  }

  /** Level 2: opens an instance. */
  @SuppressWarnings("exports") // Users need not have JSpecify.
  public Target instance(@Nullable String name, @Nullable Map<String, String> tags) {
    return Target.named(declared, name, tags);
  }

  /** Level 3: makes an instance with no name. Its probes must also record in the table itself. */
  public Target newInstance() {
    return Target.unnamed(declared);
  }

  /** Level 3: counts some letters from the first event, whatever the mask says. */
  public void alwaysOn(String letters) {
    declared.keepOn(letters);
  }

  /** Level 3: the row that was declared at a position. */
  public StatRow row(int index) {
    return declared.row(index);
  }

  /** Level 2: keeps the letters of a mask counted until the result is closed. */
  public Registration enable(String mask) {
    return declared.enable(mask);
  }

  /** Names a category. */
  public void category(char letter, String name) {
    declared.nameCategory(letter, name);
  }

  /** Declares a total of counters. */
  public void counterTotal(char category, String label) {
    declared.addTotal("COUNTER", category, label, "");
  }

  /** Declares a total of values; {@code rate} is empty, or names it as a percentage. */
  public void intValTotal(char category, String label, String rate) {
    declared.addTotal("INT_VAL", category, label, rate);
  }

  /** Declares a total of times. */
  public void timeValTotal(char category, String label) {
    declared.addTotal("TIME_VAL", category, label, "");
  }

  /** Level 2: declares a total of gauges. */
  public void gaugeTotal(char category, String label) {
    declared.addTotal("GAUGE", category, label, "");
  }

  /**
   * Level 2: says that the last rows are declared on members of a class, which records them only if
   * it was woven.
   *
   * @param lookup the generated class's own
   * @param owner the binary name of that class
   * @param unstopped an element for each such row. Woven code adds 1 to it when it has no stack
   *     left to stop the row's timer, or to take a call from its gauge.
   */
  public void wovenInto(MethodHandles.Lookup lookup, String owner, int[] unstopped) {
    declared.endWith(new MemberRows(lookup, owner, unstopped));
  }

  /** Ends the declaration. */
  public void register() {
    if (!isLinked()) {
      Warnings.warn(
          "table "
              + declared.name()
              + " needs link level "
              + linkLevel
              + " and this xstats-runtime has level "
              + LINK_LEVEL
              + "; its probes stay off until the runtime is upgraded");
    }
    declared.register();
  }

  /** Whether the row is being counted. */
  public boolean counts(StatRow row) {
    return ((DeclaredRow) row).gate().isOpen();
  }

  Store store() {
    return declared.store();
  }

  /** Whether {@code amount} may simply be added to a counter's field that holds {@code word}. */
  public boolean fits(long word, long amount) {
    return Store.fits(word, amount);
  }

  /** Counts where there is no cell, or the amount does not fit. */
  public void countShared(StatRow row, long amount) {
    DeclaredRow counter = (DeclaredRow) row;
    counter.table().countShared(counter.index(), amount);
  }

  /** Records a value or a duration where there is no cell. */
  public void recordShared(StatRow row, long value) {
    DeclaredRow values = (DeclaredRow) row;
    try {
      values.table().store().recordShared(values.index(), value);
    } catch (Throwable failure) {
      Failures.inProbe(failure);
    }
  }

  /** Starts a timer, and returns its token. */
  public long start(StatRow row) {
    return isOn(row) ? now() : NOT_TIMING;
  }

  private boolean isOn(StatRow row) {
    return counts(row) || traces(row);
  }

  private static long now() {
    long now = Clock.nanos();
    return now == NOT_TIMING || now == UNTIMED ? -1 : now;
  }

  /** Level 2: starts a sampled timer. A trace has every call, so then each is timed. */
  public long startSampled(StatRow row) {
    return isOn(row) ? sample(row) : NOT_TIMING;
  }

  /** The token's last bit says whether the call was timed by force; that costs it a nanosecond. */
  private static long sample(StatRow row) {
    if (traces(row)) {
      return now() | 1;
    }
    return ((DeclaredRow) row).drawSample() ? now() & ~1 : UNTIMED;
  }

  /** Level 2: whether chance picked a call that {@link #isTimed}. */
  public boolean isDrawn(long start) {
    return (start & 1) == 0;
  }

  /** Level 2: whether the clock was read for a token that {@link #isTiming}. */
  public boolean isTimed(long start) {
    return start != UNTIMED;
  }

  /**
   * What code of level 2 calls in place of {@link #isRunning}. That code gives the trace only a
   * duration, so this keeps the start in the thread's record; stop the timer next.
   */
  public boolean isTiming(StatRow row, long start) {
    if (!isRunning(row, start)) {
      return false;
    }
    announceStop(row, start);
    return true;
  }

  private static void announceStop(StatRow row, long start) {
    if (traces(row)) {
      announce(row, start);
    }
  }

  private static void announce(StatRow row, long start) {
    if (start != UNTIMED) {
      ((DeclaredRow) row).table().traced().stoppingTimer(start);
    }
  }

  /** Level 3: whether the row is on now, and was when {@code start} was taken. */
  public boolean isRunning(StatRow row, long start) {
    return start != NOT_TIMING && isOn(row);
  }

  /** Level 3: traces a timer that ran for {@code nanos} from its token, if the row is traced. */
  @SuppressWarnings("exports") // Users need not have JSpecify.
  public void traceTimer(StatRow row, long start, long nanos, @Nullable String file, int line) {
    if (traces(row)) {
      ((DeclaredRow) row).traceDuration(start, duration(nanos), file, line);
    }
  }

  /** The time since a token was taken. */
  public long nanosSince(long start) {
    return Clock.nanos() - start;
  }

  /** A duration as it is recorded: a negative one counts as 0. */
  public long duration(long nanos) {
    return Math.max(nanos, 0);
  }

  static boolean traces(StatRow row) {
    return ((DeclaredRow) row).traceGate().isOpen();
  }

  /** Traces a count, if the row is being traced. A negative amount is no event. */
  public void traceCount(StatRow row, long amount) {
    if (traces(row) && amount >= 0) {
      ((DeclaredRow) row).trace(amount, null, 0);
    }
  }

  /** Level 2: traces a count, with the file and line of its probe. */
  public void traceCount(StatRow row, long amount, String file, int line) {
    if (traces(row) && amount >= 0) {
      ((DeclaredRow) row).trace(amount, file, line);
    }
  }

  /** Traces a value, if the row is being traced. */
  public void traceValue(StatRow row, long value) {
    if (traces(row)) {
      ((DeclaredRow) row).trace(value, null, 0);
    }
  }

  /** Level 2: traces a value, with the file and line of its probe. */
  public void traceValue(StatRow row, long value, String file, int line) {
    if (traces(row)) {
      ((DeclaredRow) row).trace(value, file, line);
    }
  }

  /** Traces a value with its peer, if the row is being traced. */
  public void traceValue(StatRow row, long value, int peer) {
    if (traces(row)) {
      ((DeclaredRow) row).trace(value, peer, null, 0);
    }
  }

  /** Level 2: traces a value and its peer, with the file and line of its probe. */
  public void traceValue(StatRow row, long value, int peer, String file, int line) {
    if (traces(row)) {
      ((DeclaredRow) row).trace(value, peer, file, line);
    }
  }

  /** Traces a duration, if the row is being traced. */
  public void traceTime(StatRow row, long nanos) {
    if (traces(row)) {
      ((DeclaredRow) row).traceDuration(0, duration(nanos), null, 0);
    }
  }

  /** Level 2: traces a duration, with the file and line of its probe. */
  public void traceTime(StatRow row, long nanos, String file, int line) {
    if (traces(row)) {
      ((DeclaredRow) row).traceDuration(0, duration(nanos), file, line);
    }
  }

  /** The gate of this table's messages, for a constant: the JIT can then fold the test. */
  public MutableCallSite traceGate() {
    return declared.messageGate();
  }

  /** Whether this table's messages of a category are being traced. */
  public boolean traces(MutableCallSite traceGate, char category) {
    return ((Gate) traceGate).passes(category);
  }

  /** Traces a message. Call it only past an open gate. */
  @SuppressWarnings("exports") // Users need not have JSpecify.
  public void trace(char category, String format, @Nullable Object[] args) {
    declared.traced().printf(category, format, args, null, 0);
  }

  /** Level 2: traces a message past an open gate, with the file and line of its probe. */
  @SuppressWarnings("exports")
  public void trace(char category, String format, @Nullable Object[] args, String file, int line) {
    declared.traced().printf(category, format, args, file, line);
  }

  /** Level 3: {@link Weaving#beginMessage} for a message of this table, past an open gate. */
  @SuppressWarnings("exports")
  public @Nullable Object beginMessage(char category, String format) {
    return declared.traced().beginMessage(category, format);
  }

  /** Writes this table's summary. */
  public void dump(Appendable out) {
    declared.dump(out);
  }
}
