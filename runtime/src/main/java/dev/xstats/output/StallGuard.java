package dev.xstats.output;

import dev.xstats.host.Daemons;
import dev.xstats.host.Watchdog;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a destination that may block, such as a pipe that nobody reads, from holding up the
 * program. Another thread does the writing, and the caller waits only while it makes progress.
 */
final class StallGuard {
  private final Destination destination;
  private final AtomicLong piecesWritten = new AtomicLong();

  /** The last thread that was given up on. It still finishes if it can. */
  private volatile @Nullable Thread abandoned;

  StallGuard(Destination destination) {
    this.destination = destination;
  }

  /** Whether an earlier write is still blocked. */
  boolean isStalled() {
    Thread thread = abandoned;
    return thread != null && thread.isAlive();
  }

  /** Tells the waiting caller that the destination has taken some more bytes. */
  void noteProgress() {
    piecesWritten.incrementAndGet();
  }

  /** Writes whole lines, a few at a time if the destination may block. */
  void write(byte[] lines) throws IOException {
    if (destination.mayBlock()) {
      run(() -> writeInPieces(lines));
    } else {
      destination.write(lines, 0, lines.length);
    }
  }

  private void writeInPieces(byte[] lines) throws IOException {
    for (int from = 0; from < lines.length; ) {
      int to = Math.min(from + Destination.BATCH_BYTES_OF_A_PIPE, lines.length);
      while (to < lines.length && lines[to - 1] != '\n') {
        to++;
      }
      destination.write(lines, from, to - from);
      noteProgress();
      from = to;
    }
  }

  /**
   * Runs code that writes to the destination and calls {@link #noteProgress} as it goes.
   *
   * @throws IOException if the code throws it or stalls, or an earlier write is still blocked
   */
  void run(IoAction writing) throws IOException {
    if (!destination.mayBlock()) {
      writing.run();
      return;
    }
    if (isStalled()) {
      throw new IOException("it is blocked");
    }
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    Thread thread =
        Daemons.startOrRun(
            "xstats-output",
            () -> {
              try {
                writing.run();
              } catch (IOException | RuntimeException | Error e) {
                failure.set(e);
              }
            });
    if (!Watchdog.await(thread, piecesWritten::get)) {
      abandoned = thread;
      throw new IOException("it " + Watchdog.STALLED);
    }
    Throwable failed = failure.get();
    if (failed != null) {
      throw failed instanceof IOException e ? e : new IOException(failed);
    }
  }
}
