package dev.xstats.stress;

import dev.xstats.config.Mask;
import dev.xstats.host.Gate;
import dev.xstats.link.ThreadCell;
import dev.xstats.link.ValueCell;
import dev.xstats.model.Reading;
import dev.xstats.model.RowReading;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import dev.xstats.model.TableSpec;
import dev.xstats.stats.LiveTable;
import dev.xstats.stats.TableRegistry;
import java.util.List;
import java.util.Map;

/**
 * A table of a value and a counter, with a registry of its own, since jcstress needs fresh state
 * for each sample and a generated table is static. It has one slot, so all threads collide.
 */
final class Fixture {
  private static final int VALUE = 0;
  private static final int COUNTER = 1;
  private static final TableSpec SPEC =
      new TableSpec(
          "Fixture",
          List.of(
              new RowSpec("VALUE", StatKind.INT_VAL, 'H', "val", true),
              new RowSpec("COUNTER", StatKind.COUNTER, 'H', "cnt", true)),
          List.of(),
          Map.of());

  private static final class Cell extends ThreadCell {
    final ValueCell value = new ValueCell();
    long counter;

    @Override
    protected long counter(int row) {
      return counter;
    }

    @Override
    protected ValueCell value(int row) {
      return value;
    }
  }

  private final Cell[] slots = new Cell[1];
  private final TableRegistry registry = new TableRegistry(Mask.ALL);
  private final LiveTable table;

  Fixture() {
    this(Map.of());
  }

  Fixture(Map<Character, Gate> gates) {
    table = new LiveTable(SPEC, gates, Map.of(), new int[0]);
    registry.add(table, true);
  }

  /** Records the value, and counts it. */
  void record(long value) {
    Cell cell = cell();
    cell.record(cell.value, value);
    cell().counter++;
  }

  /** Records the value and counts it, through the shared cells that virtual threads use. */
  void recordShared(long value) {
    table.store().recordShared(VALUE, value);
    table.store().countShared(COUNTER, 1);
  }

  private Cell cell() {
    Cell cell = slots[0];
    return cell != null && cell.isOwnedBy(Thread.currentThread())
        ? cell
        : (Cell) table.store().claim(slots, Cell::new);
  }

  void setMask(Mask mask) {
    registry.setMask(mask);
  }

  /** The value row as {@code count/sum/min/max}, and the counter. */
  record Figures(String value, long events, long counted) {}

  Figures read(boolean reset) {
    List<RowReading> rows = registry.read(reset).tables().get(0).rows();
    Reading value = rows.get(VALUE).period();
    return new Figures(
        value.count() + "/" + value.sum() + "/" + value.min() + "/" + value.max(),
        value.count(),
        rows.get(COUNTER).period().count());
  }
}
