package dev.xstats.stats;

import dev.xstats.thread.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A cell for value rows that virtual threads borrow, one event at a time. */
final class SharedCell extends Cell {
  private static final VarHandle BORROWED =
      Handles.field(MethodHandles.lookup(), SharedCell.class, "borrowed", boolean.class);

  private static final class State extends ValueState {}

  private final ValueState[] states;

  @SuppressWarnings("UnusedVariable") // Read through BORROWED.
  private volatile boolean borrowed;

  SharedCell(Selection rows) {
    states = new ValueState[rows.to];
    for (int row : rows.values) {
      states[row] = new State();
    }
  }

  /**
   * Records one event, unless another thread has the cell. Each borrower's release happens-before
   * the next one's acquire, so together they are the single writer that a cell needs.
   */
  boolean tryAdd(int row, long value) {
    if (!BORROWED.compareAndSet(this, false, true)) {
      return false;
    }
    try {
      answerAnyRequest();
      add(states[row], value);
      BORROWED.setRelease(this, false);
      return true;
    } catch (Error e) {
      // A field write needs no stack, as a call would.
      borrowed = false;
      throw e;
    }
  }

  @Override
  protected long counter(int row) {
    return 0;
  }

  @Override
  protected ValueState value(int row) {
    return states[row];
  }
}
