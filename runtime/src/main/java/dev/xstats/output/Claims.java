package dev.xstats.output;

import java.io.Closeable;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * The files and locks that one recording has claimed. Each is listed before it is taken, so a start
 * that fails at any point can release them all, and the next try does not find its own files held.
 */
public final class Claims {
  /** Those of the recording that is starting. Recordings start one at a time. */
  private static volatile @Nullable Claims collecting;

  private @Nullable Thread starter;
  private final Queue<Closeable> taken = new ConcurrentLinkedQueue<>();

  /** Runs code that opens outputs on this thread, and lists what it claims. */
  public void collect(Runnable opening) {
    starter = Thread.currentThread();
    collecting = this;
    try {
      opening.run();
    } finally {
      collecting = null;
      starter = null;
    }
  }

  /** Lists a claim that is about to be taken, if this thread is starting a recording. */
  static void note(Closeable claim) {
    Claims open = collecting;
    if (open != null && open.starter == Thread.currentThread()) {
      open.taken.add(claim);
    }
  }

  /** Releases whatever has not been released. If it throws, it can be called again. */
  public void release() {
    for (Closeable claim = taken.peek(); claim != null; claim = taken.peek()) {
      try {
        claim.close();
      } catch (IOException closedAllTheSame) {
        // A descriptor is freed even if closing it reports an error.
      }
      taken.remove(claim);
    }
  }
}
