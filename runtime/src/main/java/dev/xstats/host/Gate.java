package dev.xstats.host;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.config.Letters;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A switch that costs nothing to test. Where a gate is a constant to the JIT, so is its target: the
 * test is compiled away, and the JVM discards that code when the target changes, so a thread in a
 * loop sees the change. The target is compared, not called, which keeps start-up short.
 */
public final class Gate extends MutableCallSite {
  /** Runs on the thread of each probe that tests a gate, until {@link #clearTrap}. */
  public interface Trap {
    /** Runs before the gate answers the probe. It must throw no more than a probe may. */
    void spring(Gate gate);
  }

  private static final MethodHandle CLOSED = marker();
  private static final MethodHandle OPEN = marker();
  private static final MethodHandle TRAPPED = marker();

  /** The target for each set of letters that has been used, since each costs a class. */
  @GuardedBy("Gate.class")
  private static final Map<Integer, MethodHandle> BY_LETTERS = new HashMap<>();

  /** The target while there is no trap. */
  private volatile MethodHandle setting = CLOSED;

  private volatile @Nullable Trap trap;

  /** Makes a closed gate. */
  public Gate() {
    super(CLOSED);
  }

  /** A handle that is the same as no other. */
  private static MethodHandle marker() {
    try {
      return MethodHandles.lookup()
          .findStatic(Gate.class, "neverCalled", MethodType.methodType(Object.class, Object.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.toString(), e);
    }
  }

  static Object neverCalled(Object unused) {
    return unused;
  }

  /** Whether a probe may pass. */
  public boolean isOpen() {
    return targetForProbe() != CLOSED;
  }

  /** Whether the gate is open or has a trap, which this does not spring. */
  public boolean mayBeOpen() {
    return getTarget() != CLOSED;
  }

  /** Whether a gate that was set by {@link #setLetters} lets a message through. */
  public boolean passes(char category) {
    MethodHandle target = targetForProbe();
    return target != CLOSED && holds(target, category);
  }

  private MethodHandle targetForProbe() {
    MethodHandle target = getTarget();
    return target != TRAPPED ? target : springTrap();
  }

  private MethodHandle springTrap() {
    Trap set = trap;
    if (set != null) {
      set.spring(this);
    }
    return setting;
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

  /** Whether the gate has been set open. Unlike {@link #isOpen}, this springs no trap. */
  public boolean isSetOpen() {
    return setting != CLOSED;
  }

  /** Opens or closes the gate for every thread. */
  public synchronized void set(boolean open) {
    change(open ? OPEN : CLOSED);
  }

  /** Opens the gate to some letters. They are the target's constant, so they fold away too. */
  public synchronized void setLetters(int letters) {
    change(letters == Letters.NONE ? CLOSED : targetOf(letters));
  }

  private static synchronized MethodHandle targetOf(int letters) {
    MethodHandle target = BY_LETTERS.get(letters);
    if (target == null) {
      target =
          MethodHandles.dropArguments(
              MethodHandles.constant(Object.class, letters), 0, Object.class);
      for (int i = 0; i < Handles.CALLS_TO_SETTLE; i++) {
        boolean unused = holds(target, 'H');
      }
      BY_LETTERS.put(letters, target);
    }
    return target;
  }

  /** A trap that runs an action for the first probe of each gate, and removes itself. */
  public static Trap once(Runnable action) {
    return new Trap() {
      @Override
      public void spring(Gate gate) {
        try {
          action.run();
          gate.clearTrap(this);
        } catch (OutOfMemoryError full) {
          // The trap stays for the next probe.
        }
      }
    };
  }

  /** Lets the runtime hear of the next probes at no cost to earlier ones. It allocates nothing. */
  public synchronized void setTrap(Trap added) {
    trap = added;
    change(setting);
  }

  /** Removes a trap, unless another has replaced it. */
  public synchronized void clearTrap(Trap removed) {
    if (trap == removed) {
      trap = null;
      change(setting);
    }
  }

  @GuardedBy("this")
  private void change(MethodHandle wanted) {
    setting = wanted;
    MethodHandle target = trap != null ? TRAPPED : wanted;
    if (target != getTarget()) {
      // What was prepared for the probes must be there before any of them sees the target.
      VarHandle.releaseFence();
      setTarget(target);
      // All that syncAll does, without its array.
      VarHandle.fullFence();
    }
  }
}
