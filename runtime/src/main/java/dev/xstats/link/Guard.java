package dev.xstats.link;

import dev.xstats.host.Failures;
import dev.xstats.host.Headroom;
import org.jspecify.annotations.Nullable;

/**
 * Level 3: keeps a probe's trouble from its caller. For generated and woven code only. This class
 * has no initialiser, so nothing can break it.
 */
@SuppressWarnings("exports") // Users need not have JSpecify.
public final class Guard {
  private Guard() {}

  /**
   * Whether this thread has the stack, and the JVM the heap, to initialise a table or a class's
   * regions. An initialiser that ran out of either would leave its class broken for good.
   */
  public static boolean hasRoom() {
    return Headroom.isEnough();
  }

  /**
   * Counts an event that a probe could not record.
   *
   * @param cause what the probe caught, or null if {@link #hasRoom} said no
   * @throws StackOverflowError if that is the cause: a probe passes it on, as any call does
   */
  public static void lost(@Nullable Throwable cause) {
    if (cause == null) {
      Failures.lost(null);
    } else {
      Failures.inProbe(cause);
    }
  }
}
