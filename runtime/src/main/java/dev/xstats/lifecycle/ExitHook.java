package dev.xstats.lifecycle;

import dev.xstats.event.Pipeline;
import dev.xstats.host.Daemons;
import dev.xstats.host.FailureWarning;
import dev.xstats.host.Gate;
import dev.xstats.host.PreparedWarning;
import dev.xstats.host.Warnings;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Completes the recordings as the JVM exits, each step within a time limit.
 *
 * <p>The program's own hooks run at the same time, and no public API tells when they are done. So
 * the first probe after the last report is made to give a warning, which says how to do better.
 */
final class ExitHook implements Runnable {
  private static final Duration CALLBACK_LIMIT = Duration.ofSeconds(2);
  private static final Duration DRAIN_LIMIT = Duration.ofSeconds(3);

  /** A pipe that nobody reads must not keep the JVM from ending. */
  private static final Duration REPORT_LIMIT = Duration.ofSeconds(10);

  private final Engine engine;
  private final AtomicBoolean warnedOfLateEvent = new AtomicBoolean();
  private final FailureWarning failed =
      new FailureWarning("completing the files at exit", "they lack their ends");

  private final PreparedWarning heapWasFull =
      new PreparedWarning("the heap was full at exit, so the files may lack their last figures");

  ExitHook(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void run() {
    try {
      // No warning if time runs out: stderr may be the very stream that is stuck.
      Daemons.runWithin(
          REPORT_LIMIT, "xstats-last-report", () -> engine.reporter().finishAll(this::prepare));
      for (Recording recording : engine.recordings()) {
        recording.finishAtExit(this::warnOfLateEvent);
      }
    } catch (Throwable failure) {
      failed.defer(failure);
    }
    Warnings.giveDeferredOr(heapWasFull);
  }

  private List<String> prepare(DumpCallbacks callbacks) {
    boolean hasFiles = engine.reporter().hasFiles();
    List<String> lines = hasFiles ? callbacks.linesWithin(CALLBACK_LIMIT) : List.of();
    if (hasFiles) {
      engine.tables().askGaugesWithin(CALLBACK_LIMIT);
    }
    // The program's own hooks may go on tracing, and nobody would drain after them.
    Pipeline pipeline = engine.tracer().pipeline();
    pipeline.flushEachEvent();
    pipeline.dispatcher().flushWithin(DRAIN_LIMIT);
    if (engine.settings().hasFiles()) {
      engine.tables().trapOpenGates(Gate.once(this::warnOfLateEvent));
    }
    return lines;
  }

  private void warnOfLateEvent() {
    if (warnedOfLateEvent.compareAndSet(false, true)) {
      Warnings.warn(
          "a probe ran while the JVM was exiting, too late for the last report; to include such"
              + " events, set XSTATS_EXITHOOK=no and call XStats.shutdown() at the end of the"
              + " program's own shutdown");
    }
  }
}
