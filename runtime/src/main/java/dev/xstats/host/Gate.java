package dev.xstats.host;

import dev.xstats.config.Letters;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;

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

  /** Whether a gate that was set by {@link #setLetters} lets a message through. */
  public boolean passes(char category) {
    MethodHandle target = getTarget();
    return target != CLOSED && holds(target, category);
  }

  private static boolean holds(MethodHandle target, char category) {
    return (lettersOf(target) & Letters.of(Letters.normalize(category))) != 0;
  }

  private static int lettersOf(MethodHandle target) {
    try {
      return (Integer) (Object) target.invokeExact((Object) null);
    } catch (Error e) {
      throw e;
    } catch (Throwable impossible) {
      throw new AssertionError(impossible);
    }
  }

  /** Opens or closes the gate for every thread. Callers take turns. */
  public void set(boolean open) {
    if (open != isOpen()) {
      publish(open ? MethodHandles.identity(Object.class) : CLOSED);
    }
  }

  /** Opens the gate to some letters. They are the target's constant, so they fold away too. */
  public void setLetters(int letters) {
    if (letters == Letters.NONE) {
      set(false);
    } else if (!isOpen() || lettersOf(getTarget()) != letters) {
      publish(
          MethodHandles.dropArguments(
              MethodHandles.constant(Object.class, letters), 0, Object.class));
    }
  }

  private void publish(MethodHandle target) {
    // What was prepared for the probes must be there before any of them sees the target.
    VarHandle.releaseFence();
    setTarget(target);
    syncAll(new MutableCallSite[] {this});
  }
}
