package dev.xstats.stats;

import dev.xstats.host.Gate;
import dev.xstats.host.Threads;
import dev.xstats.model.Reading;
import dev.xstats.model.RowOptions;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import dev.xstats.model.TableSpec;
import java.util.List;
import java.util.Map;

/** A counter, a value and a value with percentiles, recorded as generated code does it. */
final class TestTable {
  static final int COUNTER = 0;
  static final int VALUE = 1;
  static final int BUCKETS = 2;

  static final class TestCell extends Cell {
    final ValueState state = new ValueState() {};
    final BucketState buckets = new BucketState();
    long counter;
    int readings;

    @Override
    protected long counter(int row) {
      readings++;
      return counter;
    }

    @Override
    protected ValueState value(int row) {
      return state;
    }

    @Override
    protected BucketState buckets(int row) {
      return buckets;
    }
  }

  final LiveTable live =
      new LiveTable(
          new TableSpec(
              "Test",
              List.of(
                  new RowSpec("C", StatKind.COUNTER, 'H', "cnt", true),
                  new RowSpec("V", StatKind.INT_VAL, 'H', "val", true),
                  new RowSpec(
                      "B",
                      StatKind.INT_VAL,
                      'H',
                      "val",
                      true,
                      false,
                      new RowOptions("", true, 1, "", List.of()))),
              List.of(),
              Map.of()),
          Map.of('H', new Gate()),
          Map.of(),
          new int[0]);

  private final TestCell[] slots;

  TestTable(int slotCount) {
    slots = new TestCell[slotCount];
  }

  TestCell cell() {
    Thread thread = Thread.currentThread();
    TestCell cell = slots[(int) Threads.idHint(thread) & (slots.length - 1)];
    return cell != null && cell.isOwnedBy(thread)
        ? cell
        : (TestCell) live.store().claim(slots, TestCell::new);
  }

  void record(long value) {
    TestCell cell = cell();
    cell.add(cell.state, value);
  }

  void recordInBuckets(long value) {
    TestCell cell = cell();
    cell.addToBuckets(cell.buckets, value);
  }

  /** The current thread's cell in an instance, or null if it must share. */
  TestCell cellIn(InstanceStore instance) {
    return (TestCell) instance.claim(instance.slots(TestCell.class), slots, TestCell::new);
  }

  Reading read(int row) {
    return live.read(row, false).period();
  }

  Reading readAndReset(int row) {
    return live.readAndReset().rows().get(row).period();
  }
}
