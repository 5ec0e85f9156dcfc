package dev.xstats.thread;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Finds variable handles for constants. */
public final class Handles {
  private Handles() {}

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
