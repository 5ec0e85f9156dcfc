package dev.xstats.host;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** What probes need to know about a thread. */
public final class Threads {
  /**
   * Whether ids are unique, because {@code threadId()} cannot be overridden as {@code getId()} can.
   */
  public static final boolean HAVE_TRUE_IDS = Runtime.version().feature() >= 19;

  private static final @Nullable MethodHandle THREAD_ID = since19("threadId", long.class);
  private static final @Nullable MethodHandle IS_VIRTUAL = since19("isVirtual", boolean.class);

  static {
    for (int i = 0; HAVE_TRUE_IDS && i < Handles.CALLS_TO_SETTLE; i++) {
      idHint(Thread.currentThread());
      isVirtual(Thread.currentThread());
    }
  }

  private Threads() {}

  private static @Nullable MethodHandle since19(String name, Class<?> result) {
    try {
      return !HAVE_TRUE_IDS
          ? null
          : MethodHandles.publicLookup()
              .findVirtual(Thread.class, name, MethodType.methodType(result));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.toString(), e);
    }
  }

  /**
   * The thread's id. Without {@link #HAVE_TRUE_IDS} it is a hint: a subclass may make it anything.
   */
  public static long idHint(Thread thread) {
    try {
      return THREAD_ID != null ? (long) THREAD_ID.invokeExact(thread) : thread.getId();
    } catch (VirtualMachineError e) {
      throw e;
    } catch (Throwable overriddenBadly) {
      return 0;
    }
  }

  /** Whether the thread is virtual. */
  public static boolean isVirtual(Thread thread) {
    try {
      return IS_VIRTUAL != null && (boolean) IS_VIRTUAL.invokeExact(thread);
    } catch (Error e) {
      throw e;
    } catch (Throwable impossible) {
      throw new AssertionError(impossible);
    }
  }
}
