package dev.xstats.samples.net;

import dev.xstats.SourceLine;
import dev.xstats.Trace;

/**
 * The layer that programs use: whole-team operations on an {@link Endpoint}. Each freezes its
 * caller's line, so the trace blames the puts and gets inside on the program, not on this file.
 */
public final class Team {
  private static final StackWalker STACK = StackWalker.getInstance();

  private final Endpoint net;

  /** Makes one node's view of the team. */
  public Team(Endpoint net) {
    this.net = net;
  }

  /** Whether this is node 0. */
  public boolean isLeader() {
    return net.node() == 0;
  }

  /** Starts copying words to the node {@code distance} further round the ring. */
  public void shift(int distance, int to, int from, int length) {
    asCaller(() -> net.put(Math.floorMod(net.node() + distance, net.nodes()), to, from, length));
  }

  /** Copies {@code length} words from every node, to lie side by side from {@code to}. */
  public void gather(int from, int to, int length) {
    asCaller(
        () -> {
          for (int node = 0; node < net.nodes(); node++) {
            net.get(node, from, to + node * length, length);
          }
          net.waitSync();
        });
  }

  /** Waits until every node has called this, and has finished its transfers. */
  public void settle() {
    asCaller(
        () -> {
          if (!net.trySync()) {
            net.waitSync();
          }
          net.barrier();
        });
  }

  /**
   * Runs an operation under the caller's source line. Walking the stack takes microseconds, so it
   * is done only while source lines are traced.
   */
  private static void asCaller(Runnable operation) {
    if (Trace.enabled('N')) {
      // Past this method and the operation that called it.
      StackWalker.StackFrame caller =
          STACK.walk(frames -> frames.skip(2).findFirst()).orElseThrow();
      SourceLine.set(caller.getFileName(), caller.getLineNumber());
    }
    SourceLine.freeze();
    try {
      operation.run();
    } finally {
      SourceLine.unfreeze();
    }
  }
}
