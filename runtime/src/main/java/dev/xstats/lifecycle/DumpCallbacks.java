package dev.xstats.lifecycle;

import dev.xstats.host.Daemons;
import dev.xstats.host.Warnings;
import dev.xstats.text.Messages;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** The program's own lines for the summary. A callback that fails costs only its later lines. */
public final class DumpCallbacks {
  private static final class Callback {
    final Consumer<? super PrintWriter> code;
    final AtomicBoolean warned = new AtomicBoolean();

    Callback(Consumer<? super PrintWriter> code) {
      this.code = code;
    }
  }

  private final List<Callback> callbacks = new CopyOnWriteArrayList<>();
  private final Set<Thread> running = ConcurrentHashMap.newKeySet();

  DumpCallbacks() {}

  /** Adds a callback, and returns what removes it. */
  public Runnable add(Consumer<? super PrintWriter> code) {
    Callback callback = new Callback(code);
    callbacks.add(callback);
    return () -> callbacks.remove(callback);
  }

  /** Runs every callback. One that itself dumps does not run them again. */
  List<String> lines() {
    List<String> lines = new ArrayList<>();
    if (running.add(Thread.currentThread())) {
      try {
        callbacks.forEach(callback -> lines.addAll(run(callback)));
      } finally {
        running.remove(Thread.currentThread());
      }
    }
    return lines;
  }

  /**
   * Runs every callback, but gives up in time: at exit a callback may need a lock that is never
   * released.
   */
  List<String> linesWithin(Duration limit) {
    if (callbacks.isEmpty() || running.contains(Thread.currentThread())) {
      return List.of();
    }
    List<String> lines = new CopyOnWriteArrayList<>();
    if (!Daemons.runWithin(limit, "xstats-callbacks", () -> lines.addAll(lines()))) {
      Warnings.warn(
          "a dump callback took over "
              + limit.toSeconds()
              + " s; the last report has no callback lines");
    }
    return List.copyOf(lines);
  }

  private static List<String> run(Callback callback) {
    StringWriter text = new StringWriter();
    try {
      callback.code.accept(
          new PrintWriter(text) {
            @Override
            @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
            public PrintWriter format(String format, Object... args) {
              return format(Locale.ROOT, format, args);
            }
          });
    } catch (Throwable thrown) {
      if (callback.warned.compareAndSet(false, true)) {
        Warnings.warn("a dump callback threw " + Messages.describe(thrown) + "; reports go on");
      }
    }
    return text.toString().lines().toList();
  }
}
