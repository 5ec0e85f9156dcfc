package dev.xstats.gate;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;

/**
 * A switch that costs nothing to test. Where a gate is a constant to the JIT, so is its target: the
 * test is compiled away, and the JVM discards that code when the target changes, so a thread in a
 * loop sees the change. The target is compared, not called, which keeps start-up short.
 */
public final class Gate extends MutableCallSite {
  private static final MethodHandle CLOSED = closedTarget();

  /** Makes a closed gate. */
  public Gate() {
    super(CLOSED);
  }

  private static MethodHandle closedTarget() {
    try {
      return MethodHandles.lookup()
          .findStatic(Gate.class, "marker", MethodType.methodType(Object.class, Object.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.toString(), e);
    }
  }

  /** Never called: a handle to it marks a closed gate. */
  static Object marker(Object unused) {
    return unused;
  }

  /** Whether probes may pass. */
  public boolean isOpen() {
    return getTarget() != CLOSED;
  }

  /** Opens or closes the gate for every thread. Callers take turns. */
  public void set(boolean open) {
    if (open != isOpen()) {
      setTarget(open ? MethodHandles.identity(Object.class) : CLOSED);
      syncAll(new MutableCallSite[] {this});
    }
  }
}
