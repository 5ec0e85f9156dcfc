package dev.xstats.link;

import dev.xstats.StatRow;
import dev.xstats.StatValue;
import dev.xstats.event.EventRecords;
import dev.xstats.host.Gate;
import dev.xstats.host.Headroom;
import dev.xstats.model.RowValue;
import dev.xstats.model.StatKind;
import dev.xstats.stats.LiveTable;
import dev.xstats.stats.RowAddress;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A row as generated code declares it. It is a record because the JIT trusts a record's fields to
 * be final: from a {@code static final} row, the gates and the index are constants.
 *
 * @param kind the name of a {@link StatKind}, as text so that the enum need not be loaded
 * @param firstElement where the row begins in a cell's arrays; -1 if it is not in them
 * @param labelNames the constants that label it, interned
 * @param parts the index of each of those names
 * @param labels how many labels it has; the part after theirs is for any other
 * @param outcomes 2 if each constant has a part for calls that were ok and one for failures, else 1
 * @param outcome 1 for the copy of such a row that records the failures, else 0
 */
@SuppressWarnings("ArrayRecordComponent") // The JIT knows the length of a constant array.
record DeclaredRow(
    DeclaredTable table,
    int index,
    Gate gate,
    Gate traceGate,
    String kind,
    boolean isCounter,
    boolean isTimer,
    String name,
    char category,
    String description,
    int firstElement,
    String[] labelNames,
    Map<String, Integer> parts,
    int labels,
    int outcomes,
    int outcome,
    int sampleEvery,
    boolean percentiles)
    implements StatRow, RowAddress {

  /**
   * The part of this row that a constant stands for. The ordinal is only a hint: the enum may have
   * changed since the table was compiled, and not every compiler lists its constants in order.
   */
  @SuppressWarnings("EnumOrdinal")
  int part(@Nullable Enum<?> by) {
    return by == null ? partOfNull() : isAtOrdinal(by) ? partAt(by.ordinal()) : partByName(by);
  }

  private int partOfNull() {
    return labelNames.length == 0 ? outcome : labels;
  }

  private int partAt(int constant) {
    return constant * outcomes + outcome;
  }

  @SuppressWarnings({"EnumOrdinal", "ReferenceEquality"})
  private boolean isAtOrdinal(Enum<?> by) {
    return by.ordinal() < labelNames.length && labelNames[by.ordinal()] == by.name();
  }

  private int partByName(Enum<?> by) {
    Integer constant = parts.get(by.name());
    return constant == null ? labels : partAt(constant);
  }

  /** The same row, for probes that record a failure. */
  DeclaredRow forFailures() {
    return new DeclaredRow(
        table,
        index,
        gate,
        traceGate,
        kind,
        isCounter,
        isTimer,
        name,
        category,
        description,
        firstElement,
        labelNames,
        parts,
        labels,
        outcomes,
        1,
        sampleEvery,
        percentiles);
  }

  /** The index, in a cell's arrays, of the part that a constant labels. */
  int element(@Nullable Enum<?> by) {
    return firstElement + part(by);
  }

  /** The index, in a cell's arrays, that counts a part's untimed calls. */
  int untimedElement(@Nullable Enum<?> by) {
    return element(by) + labels + 1;
  }

  /** The index, in a cell's arrays, of a part's calls that were drawn as samples. */
  int drawnElement(@Nullable Enum<?> by) {
    return untimedElement(by) + labels + 1;
  }

  /** The column of the part that a constant labels. */
  int column(@Nullable Enum<?> by) {
    return firstElement < 0 ? index : table.store().layout().column(index, part(by));
  }

  /** The column that counts a part's untimed calls. */
  int untimedColumn(@Nullable Enum<?> by) {
    return column(by) + labels + 1;
  }

  /** The column of a part's calls that were drawn as samples. */
  int drawnColumn(@Nullable Enum<?> by) {
    return untimedColumn(by) + labels + 1;
  }

  /**
   * Whether to time this call. It is left to chance, so that no rhythm of the program biases it.
   */
  boolean drawSample() {
    return ThreadLocalRandom.current().nextInt() >>> 1 <= Integer.MAX_VALUE / sampleEvery;
  }

  /**
   * Traces an event of a table or of an instance. A negative amount is no event.
   *
   * @param start 0 unless a timer's start is known
   */
  void trace(
      @Nullable OpenInstance on,
      @Nullable Enum<?> by,
      long start,
      long value,
      @Nullable String file,
      int line) {
    if (value >= 0 || !isCounter) {
      long traced = isTimer ? Math.max(value, 0) : value;
      table.traced().part(index, part(by), nameOf(on), start, traced, 0, file, line);
    }
  }

  /** Traces a value with its peer, of a table or of an instance. */
  void traceWithPeer(
      @Nullable OpenInstance on,
      @Nullable Enum<?> by,
      long value,
      int peer,
      @Nullable String file,
      int line) {
    table.traced().part(index, part(by), nameOf(on), 0, value, EventRecords.peer(peer), file, line);
  }

  private static @Nullable String nameOf(@Nullable OpenInstance instance) {
    return instance == null ? null : instance.tracedName();
  }

  /** Traces an event; the file is null where the probe does not know its own. */
  void trace(long value, @Nullable String file, int line) {
    table.traced().row(index, value, file, line);
  }

  /** Traces a duration, which is not negative; {@code start} is 0 unless a timer's is known. */
  void traceDuration(long start, long nanos, @Nullable String file, int line) {
    table.traced().duration(index, start, nanos, file, line);
  }

  /** Traces an event with its peer. */
  void trace(long value, int peer, @Nullable String file, int line) {
    table.traced().row(index, value, peer, file, line);
  }

  @Override
  public LiveTable liveTable() {
    return table.live();
  }

  @Override
  public StatValue read() {
    return read(table.live(), false);
  }

  private StatValue read(LiveTable live, boolean sinceStart) {
    live.ask(index);
    return TableValue.wrap(RowValue.of(live.read(index, sinceStart)));
  }

  @Override
  public StatValue readLifetime() {
    Headroom.require();
    return read(table.storage(), true);
  }

  @Override
  public long lifetimeCount() {
    return table.storage().count(index);
  }

  @Override
  public String toString() {
    return table.name() + "." + name;
  }
}
