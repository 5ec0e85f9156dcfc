package dev.xstats.thread;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** What probes need to know about a thread. */
public final class Threads {
  private static final MethodHandle IS_VIRTUAL = findIsVirtual();

  private Threads() {}

  private static MethodHandle findIsVirtual() {
    try {
      return MethodHandles.publicLookup()
          .findVirtual(Thread.class, "isVirtual", MethodType.methodType(boolean.class));
    } catch (ReflectiveOperationException beforeJava19) {
      return MethodHandles.dropArguments(
          MethodHandles.constant(boolean.class, false), 0, Thread.class);
    }
  }

  /** The thread's id, which is only a hint: a subclass may make it anything. */
  public static long idHint(Thread thread) {
    try {
      return thread.getId();
    } catch (RuntimeException overriddenBadly) {
      return 0;
    }
  }

  /** Whether the thread is virtual. */
  public static boolean isVirtual(Thread thread) {
    try {
      return (boolean) IS_VIRTUAL.invokeExact(thread);
    } catch (Error e) {
      throw e;
    } catch (Throwable impossible) {
      throw new AssertionError(impossible);
    }
  }
}
