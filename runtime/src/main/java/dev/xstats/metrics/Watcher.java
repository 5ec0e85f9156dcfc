package dev.xstats.metrics;

import dev.xstats.host.Warnings;
import dev.xstats.text.Messages;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * Tells a bridge of the series that come and go, in order and one call at a time. The calls lead
 * into the program's code, so they are queued under our lock and made outside it. No thread waits
 * for its turn: one that finds another at work leaves its changes to that one.
 */
public final class Watcher {
  private final Consumer<Series> onAdded;
  private final Consumer<Series> onGone;
  private final Queue<Runnable> due = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean telling = new AtomicBoolean();
  private boolean warned;

  /** Makes a watcher, which hears nothing before {@link Metrics#watch}. */
  public Watcher(Consumer<Series> onAdded, Consumer<Series> onGone) {
    this.onAdded = onAdded;
    this.onGone = onGone;
  }

  /** Those that go come first, as a name may have only one set of keys at a time. */
  void queue(List<Series> gone, List<Series> added) {
    gone.forEach(series -> due.add(() -> onGone.accept(series)));
    added.forEach(series -> due.add(() -> onAdded.accept(series)));
  }

  void tell() {
    while (!due.isEmpty() && telling.compareAndSet(false, true)) {
      try {
        for (Runnable call = due.poll(); call != null; call = due.poll()) {
          guard(call);
        }
      } finally {
        telling.set(false);
      }
    }
  }

  private void guard(Runnable call) {
    try {
      call.run();
    } catch (VirtualMachineError fatal) {
      throw fatal;
    } catch (Throwable thrown) {
      if (!warned) {
        warned = true;
        Warnings.warn("a bridge threw " + Messages.describe(thrown) + "; it may lack some metrics");
      }
    }
  }
}
