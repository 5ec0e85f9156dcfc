package dev.xstats.metrics;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.host.Clock;
import dev.xstats.host.Daemons;
import dev.xstats.host.FailureWarning;
import dev.xstats.host.Warnings;
import dev.xstats.text.Messages;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells a bridge of the series that come and go, one call at a time. The calls lead into the
 * program's code, so changes are noted under our lock and told outside it.
 *
 * <p>A thread of the watcher's own makes the calls, and ends when it has been idle. The thread that
 * caused a change may be initialising a class or hold a lock, for which a thread that has the
 * bridge's lock is waiting; so it only waits for the calls, and not for long. A series that goes
 * before it was told is never told, so a slow bridge has no growing backlog.
 */
public final class Watcher {
  private static final long PATIENCE_MILLIS = 2000;
  private static final long IDLE_MILLIS = 100;

  private final Consumer<Series> onAdded;
  private final Consumer<Series> onGone;
  private final FailureWarning failed =
      new FailureWarning("telling a bridge of new series", "it may lack some metrics");

  /** What is still to be told, by id. */
  @GuardedBy("this")
  private Map<String, Series> gone = new LinkedHashMap<>();

  @GuardedBy("this")
  private Map<String, Series> added = new LinkedHashMap<>();

  /** How many changes have been noted, and how many of them told. */
  @GuardedBy("this")
  private long noted;

  @GuardedBy("this")
  private long told;

  /** The thread that is making calls. */
  @GuardedBy("this")
  private @Nullable Thread callingThread;

  @GuardedBy("this")
  private boolean hasThread;

  /** Whether a wait has run out. Nobody waits again until the calls under way have ended. */
  @GuardedBy("this")
  private boolean late;

  private boolean warned;

  /** Makes a watcher, which hears nothing before {@link Metrics#watch}. */
  public Watcher(Consumer<Series> onAdded, Consumer<Series> onGone) {
    this.onAdded = onAdded;
    this.onGone = onGone;
  }

  synchronized void note(List<Series> nowGone, List<Series> nowAdded) {
    for (Series series : nowGone) {
      if (added.remove(series.id()) == null) {
        gone.put(series.id(), series);
      }
    }
    nowAdded.forEach(series -> added.put(series.id(), series));
    noted++;
  }

  /** Has the watcher's thread tell what has been noted so far, and waits a while for that. */
  synchronized void tell() {
    long due = noted;
    if (told == due || !wakeThread() || Thread.currentThread().equals(callingThread)) {
      return;
    }
    long deadline = Clock.timeoutNanos() + TimeUnit.MILLISECONDS.toNanos(PATIENCE_MILLIS);
    while (told < due && !late) {
      if (Clock.timeoutNanos() - deadline < 0) {
        Daemons.waitOn(this, Clock.POLL_MILLIS);
      } else {
        late = true;
      }
    }
  }

  /**
   * Tells what has been noted so far, on the calling thread if no other is doing so. The bridge may
   * well need the class that this thread is initialising.
   */
  void tellOnThisThread() {
    tellUnlessBusy();
    tell();
  }

  @GuardedBy("this")
  private boolean wakeThread() {
    if (!hasThread) {
      try {
        Daemons.create("xstats-bridge", this::serve).start();
        hasThread = true;
      } catch (OutOfMemoryError noMoreThreads) {
        // The next change or scrape tries again.
      }
    }
    notifyAll();
    return hasThread;
  }

  private void serve() {
    try {
      while (awaitWork()) {
        tellUnlessBusy();
      }
    } catch (RuntimeException | Error e) {
      synchronized (this) {
        hasThread = false;
      }
      failed.give(e);
    }
  }

  private synchronized boolean awaitWork() {
    long start = Clock.timeoutNanos();
    while (told == noted || callingThread != null) {
      if (told == noted
          && Clock.timeoutNanos() - start > TimeUnit.MILLISECONDS.toNanos(IDLE_MILLIS)) {
        hasThread = false;
        return false;
      }
      Daemons.waitOn(this, IDLE_MILLIS);
    }
    return true;
  }

  private void tellUnlessBusy() {
    Map<String, Series> noneGone = new LinkedHashMap<>();
    Map<String, Series> noneAdded = new LinkedHashMap<>();
    Map<String, Series> toRemove;
    Map<String, Series> toAdd;
    long upTo;
    synchronized (this) {
      if (callingThread != null) {
        return;
      }
      toRemove = gone;
      toAdd = added;
      upTo = noted;
      gone = noneGone;
      added = noneAdded;
      callingThread = Thread.currentThread();
    }
    try {
      // Those that go come first, as a name may have only one set of keys at a time.
      toRemove.values().forEach(series -> guard(onGone, series));
      toAdd.values().forEach(series -> guard(onAdded, series));
    } finally {
      synchronized (this) {
        callingThread = null;
        told = upTo;
        late = false;
        notifyAll();
      }
    }
  }

  private void guard(Consumer<Series> call, Series series) {
    try {
      call.accept(series);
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
