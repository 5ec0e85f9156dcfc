package dev.xstats.profile;

import dev.xstats.event.Span;
import org.jspecify.annotations.Nullable;

/**
 * One depth of one thread's stack, and the call that is there. It is used again and again, and a
 * call stores only numbers in it, since storing a reference costs a collector barrier.
 */
public final class Frame extends Span {
  /** The depth of a frame that was closed from outside, so that its own exit finds nothing. */
  static final int DISCARDED = Integer.MAX_VALUE;

  /** Holds this frame until an exit that had no stack left to run abandons the call. */
  public final @Nullable Object[] token = {this};

  /** What {@code Region.enter} returns for this frame, once it has been asked for. */
  public @Nullable Object scope;

  final CallStack stack;

  /** The root is its own caller. */
  final Frame caller;

  /** The next frame, once a call has been that deep. */
  @Nullable Frame callee;

  /** The next frame, if there is one and a call in it is not too deep for its path to be kept. */
  @Nullable Frame keptCallee;

  int depth;

  /** The row that takes the call's figures: its path's if that is kept, else its flat row. */
  int row;

  /** While the frame is indexed, the depth of the next call of its region further out, or 0. */
  int outer;

  /** The rows whose second stopwatch the call started; only one whose path is not kept does. */
  int lastKept = Stopwatches.NO_ROW;

  int outermost = Stopwatches.NO_ROW;

  /** How many {@code begin}s of the same region inside this call were not recorded. */
  int skipped;

  Frame(CallStack stack, @Nullable Frame caller) {
    this.stack = stack;
    this.caller = caller == null ? this : caller;
    this.depth = caller == null ? 0 : caller.depth + 1;
  }

  /** Ends the call of a token. */
  public static void exit(@Nullable Object[] token) {
    if (token[0] instanceof Frame frame) {
      try {
        frame.stack.exit(frame);
      } catch (OutOfMemoryError full) {
        // The thread's next entry or exit ends the call.
        token[0] = null;
      }
    }
  }

  /** Ends the call for a scope, which a program could have handed to another thread. */
  public void close() {
    boolean isOwn = stack.isOwnedBy(Thread.currentThread());
    try {
      if (isOwn) {
        stack.exit(this);
      } else {
        stack.closedElsewhere(this);
      }
    } catch (StackOverflowError | OutOfMemoryError noRoom) {
      if (isOwn) {
        token[0] = null;
      }
    }
  }

  boolean isAbandoned() {
    return token[0] == null;
  }
}
