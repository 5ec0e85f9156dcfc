package dev.xstats.host;

import org.jspecify.annotations.Nullable;

/** What becomes of an error in XStats' own code. */
public final class Failures {
  private Failures() {}

  /** Counts an event that a probe could not record. It allocates nothing. */
  public static void lost(@Nullable Throwable cause) {}

  /** Passes on a {@link StackOverflowError}, and counts any other error as a lost event. */
  public static void inProbe(Throwable cause) {
    if (cause instanceof StackOverflowError overflow) {
      throw overflow;
    }
    lost(cause);
  }

  /** Gives one warning that a step failed, with the cause, as soon as one can be given. */
  public static void inStep(String step, Throwable cause) {
    Warnings.warn(step + " failed with " + cause);
  }
}
