package dev.xstats.facade;

import dev.xstats.StatRow;
import dev.xstats.StatValue;
import dev.xstats.event.Records;
import dev.xstats.host.Gate;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A row as generated code declares it. It is a record because the JIT trusts a record's fields to
 * be final: from a {@code static final} row, the gates and the index are constants.
 *
 * @param kind the name of a {@link StatKind}, as text so that the enum need not be loaded
 * @param firstElement where the row begins in a cell's arrays; -1 if it is not in them
 * @param labels how many constants label it; the part after theirs is for any other
 */
public record DeclaredRow(
    DeclaredTable table,
    int index,
    Gate gate,
    Gate traceGate,
    String kind,
    String name,
    char category,
    String description,
    int firstElement,
    int labels,
    int sampleEvery,
    boolean percentiles)
    implements StatRow {

  /** The row that a program has handed back to us. */
  static DeclaredRow of(StatRow row) {
    if (Objects.requireNonNull(row, "row") instanceof DeclaredRow declared) {
      return declared;
    }
    throw new IllegalArgumentException("Not a row of a generated table: " + row);
  }

  /** The part of this row that a constant stands for. */
  @SuppressWarnings("EnumOrdinal") // A look-up by name would cost more than the probe.
  public int part(@Nullable Enum<?> by) {
    return by == null || by.ordinal() >= labels ? labels : by.ordinal();
  }

  /** That part's index in a cell's arrays. */
  public int element(@Nullable Enum<?> by) {
    return firstElement + part(by);
  }

  /** The index that counts its untimed calls. */
  public int untimedElement(@Nullable Enum<?> by) {
    return element(by) + labels + 1;
  }

  /** The index of its calls that chance picked. */
  public int drawnElement(@Nullable Enum<?> by) {
    return untimedElement(by) + labels + 1;
  }

  /** That part's column. */
  public int column(@Nullable Enum<?> by) {
    return firstElement < 0 ? index : table.store().layout().column(index, part(by));
  }

  /** The column that counts its untimed calls. */
  public int untimedColumn(@Nullable Enum<?> by) {
    return column(by) + labels + 1;
  }

  /** The column of its calls that chance picked. */
  public int drawnColumn(@Nullable Enum<?> by) {
    return untimedColumn(by) + labels + 1;
  }

  /**
   * Whether to time this call. It is left to chance, so that no rhythm of the program biases it.
   */
  public boolean drawSample() {
    return ThreadLocalRandom.current().nextInt() >>> 1 <= Integer.MAX_VALUE / sampleEvery;
  }

  /** Traces an event of a table or of an instance. A negative amount is no event. */
  public void trace(
      @Nullable OpenInstance on,
      @Nullable Enum<?> by,
      long value,
      @Nullable String file,
      int line) {
    if (value >= 0 || !kind.equals("COUNTER")) {
      long traced = kind.equals("TIME_VAL") ? Math.max(value, 0) : value;
      table.traced().part(index, part(by), nameOf(on), traced, 0, file, line);
    }
  }

  /** The same for a value with its peer. */
  public void trace(
      @Nullable OpenInstance on,
      @Nullable Enum<?> by,
      long value,
      int peer,
      @Nullable String file,
      int line) {
    table.traced().part(index, part(by), nameOf(on), value, Records.peer(peer), file, line);
  }

  private static @Nullable String nameOf(@Nullable OpenInstance instance) {
    return instance == null ? null : instance.live().name();
  }

  /** Traces an event; the file is null where the probe does not know its own. */
  public void trace(long value, @Nullable String file, int line) {
    table.traced().row(index, value, file, line);
  }

  /** The same for a duration, which is not negative. */
  public void traceDuration(long nanos, @Nullable String file, int line) {
    table.traced().duration(index, nanos, file, line);
  }

  /** Traces an event with its peer. */
  public void trace(long value, int peer, @Nullable String file, int line) {
    table.traced().row(index, value, peer, file, line);
  }

  @Override
  public StatValue read() {
    return ValueView.read(table.live(), index);
  }

  @Override
  public String toString() {
    return table.name() + "." + name;
  }
}
