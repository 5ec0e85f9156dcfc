package dev.xstats.stats;

import dev.xstats.host.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A cell that threads with none of their own borrow, one event at a time. */
final class SharedCell extends Cell {
  /** How an attempt to record ended. */
  enum Attempt {
    RECORDED,
    BORROWED,
    TOO_GREAT
  }

  private static final VarHandle BORROWED =
      Handles.field(MethodHandles.lookup(), SharedCell.class, "borrowed", boolean.class);

  @SuppressWarnings("UnusedVariable") // Read through BORROWED.
  private volatile boolean borrowed;

  private boolean sealed;

  SharedCell(Layout layout) {
    allocate(layout, 0);
  }

  /**
   * Records one event, or a counter's amount, unless another thread has the cell. Each borrower's
   * release happens-before the next one's acquire, so together they are the single writer that a
   * cell needs.
   */
  Attempt tryAdd(int column, long value) {
    if (!BORROWED.compareAndSet(this, false, true)) {
      return Attempt.BORROWED;
    }
    try {
      answerAnyRequest();
      boolean recorded = addToAny(column, value);
      BORROWED.setRelease(this, false);
      return recorded ? Attempt.RECORDED : Attempt.TOO_GREAT;
    } catch (Error e) {
      // A field write needs no stack, as a call would.
      borrowed = false;
      throw e;
    }
  }

  /** Borrows the cell for good, if it is free. */
  @Override
  boolean hasWriterLeft() {
    sealed = sealed || BORROWED.compareAndSet(this, false, true);
    return sealed;
  }
}
