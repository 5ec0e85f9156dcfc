package dev.xstats.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.host.Daemons;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Writes text for the program's threads. Where a write may block, a thread of its own does it, and
 * the caller waits only while it makes progress.
 */
final class Courier {
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  /** The writes that were given up on, by label. They still finish if they can. */
  private final Map<String, Thread> stuck = new HashMap<>();

  /** Whether an earlier write to the destination is still blocked. */
  boolean isStuck(Destination destination) {
    stuck.values().removeIf(thread -> !thread.isAlive());
    return stuck.containsKey(destination.label());
  }

  void write(Destination destination, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    if (!destination.mayBlock()) {
      destination.write(bytes, 0, bytes.length);
      return;
    }
    if (isStuck(destination)) {
      throw new IOException("it is blocked");
    }
    AtomicInteger written = new AtomicInteger();
    AtomicReference<@Nullable IOException> failure = new AtomicReference<>();
    Thread thread =
        Daemons.startOrRun(
            "xstats-output",
            () -> {
              try {
                writeInPieces(destination, bytes, written);
              } catch (IOException e) {
                failure.set(e);
              }
            });
    for (int before = 0; !Daemons.join(thread, PATIENCE); before = written.get()) {
      if (written.get() == before) {
        stuck.put(destination.label(), thread);
        throw new IOException("it made no progress for " + PATIENCE.toSeconds() + " s");
      }
    }
    IOException failed = failure.get();
    if (failed != null) {
      throw failed;
    }
  }

  private static void writeInPieces(Destination destination, byte[] bytes, AtomicInteger written)
      throws IOException {
    for (int from = 0; from < bytes.length; from = written.get()) {
      int to = Math.min(from + Destination.PIECE_BYTES, bytes.length);
      while (to < bytes.length && bytes[to - 1] != '\n') {
        to++;
      }
      destination.write(bytes, from, to - from);
      written.set(to);
    }
  }
}
