package dev.xstats.facade;

import dev.xstats.StatRow;
import dev.xstats.StatValue;
import dev.xstats.gate.Gate;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A row as generated code declares it. It is a record because the JIT trusts a record's fields to
 * be final: from a {@code static final} row, the gates and the index are constants.
 *
 * @param kind the name of a {@link StatKind}, as text so that the enum need not be loaded
 */
public record DeclaredRow(
    DeclaredTable table,
    int index,
    Gate gate,
    Gate traceGate,
    String kind,
    String name,
    char category,
    String description)
    implements StatRow {

  /** The row that a program has handed back to us. */
  public static DeclaredRow of(StatRow row) {
    if (Objects.requireNonNull(row, "row") instanceof DeclaredRow declared) {
      return declared;
    }
    throw new IllegalArgumentException("Not a row of a generated table: " + row);
  }

  /** Traces an event; the file is null where the probe does not know its own. */
  public void trace(long value, @Nullable String file, int line) {
    table.traced().row(index, value, file, line);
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
