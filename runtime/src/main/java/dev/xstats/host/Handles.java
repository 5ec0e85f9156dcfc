package dev.xstats.host;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Reflection for static initialisers. */
public final class Handles {
  private Handles() {}

  /**
   * Initialises classes that probes use, before any gate opens. In a probe that has no stack left
   * an initialiser would fail, and its class would stay broken.
   */
  public static void initialize(MethodHandles.Lookup lookup, Class<?>... classes) {
    try {
      for (Class<?> type : classes) {
        lookup.ensureInitialized(type);
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.toString(), e);
    }
  }

  /** Initialises a class of the program's, which need not be accessible. */
  public static void initializeForeign(Class<?> type) {
    try {
      Class.forName(type.getName(), true, type.getClassLoader());
    } catch (ClassNotFoundException | SecurityException notByName) {
      // Its first use then does it.
    }
  }

  /**
   * How often to call a method handle before a probe does. The JDK generates a class for a handle
   * at its 128th call, which needs both stack and heap.
   */
  static final int CALLS_TO_SETTLE = 200;

  /** The handle of an instance field that {@code lookup} can reach. */
  public static VarHandle field(
      MethodHandles.Lookup lookup, Class<?> holder, String name, Class<?> type) {
    try {
      return lookup.findVarHandle(holder, name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.toString(), e);
    }
  }
}
