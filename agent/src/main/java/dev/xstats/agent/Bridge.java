package dev.xstats.agent;

import java.lang.invoke.MethodHandle;

/**
 * Stands for the runtime's {@code Profiling} and {@code Guard} in a class loader that cannot see
 * them, such as a plug-in's. A copy is defined in that loader, so it names only the JDK's types.
 */
public final class Bridge {
  private static final MethodHandle REGION = BridgeHandles.handles[0];
  private static final MethodHandle ENTER = BridgeHandles.handles[1];
  private static final MethodHandle EXIT = BridgeHandles.handles[2];
  private static final MethodHandle HAS_ROOM = BridgeHandles.handles[3];
  private static final MethodHandle LOST = BridgeHandles.handles[4];
  private static final MethodHandle ARGUMENT = BridgeHandles.handles[5];

  private Bridge() {}

  /** Declares a region. */
  public static Object region(String scope, char category, String name) throws Throwable {
    return (Object) REGION.invokeExact(scope, category, name);
  }

  /** Starts a call, and returns its token. */
  public static Object[] enter(Object region) throws Throwable {
    return (Object[]) ENTER.invokeExact(region);
  }

  /** Ends a call. */
  public static void exit(Object[] token) throws Throwable {
    EXIT.invokeExact(token);
  }

  /** Whether there is stack and heap enough to declare regions. */
  public static boolean hasRoom() throws Throwable {
    return (boolean) HAS_ROOM.invokeExact();
  }

  /** Counts a call that could not be recorded. */
  public static void lost(Throwable cause) throws Throwable {
    LOST.invokeExact(cause);
  }

  /** Puts an argument on a call. */
  public static void argument(Object[] token, String name, char type, long word, Object reference)
      throws Throwable {
    ARGUMENT.invokeExact(token, name, type, word, reference);
  }
}
