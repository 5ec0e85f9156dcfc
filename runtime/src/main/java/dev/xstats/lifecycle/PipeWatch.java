package dev.xstats.lifecycle;

import dev.xstats.host.Daemons;
import dev.xstats.host.Warnings;
import dev.xstats.output.TimelineFile;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Keeps a timeline that goes to a pipe which nobody reads from holding up the program. */
final class PipeWatch {
  private static final Duration PIPE_STALL = Duration.ofSeconds(2);

  private final TimelineFile file;

  /** The last thread that was given up on while it wrote to a pipe. */
  private volatile @Nullable Thread stalled;

  PipeWatch(TimelineFile file) {
    this.file = file;
  }

  /** Runs what writes to the file, but waits for a pipe only while it moves. */
  void runUnlessStalled(Runnable writing) {
    if (!file.mayBlock()) {
      writing.run();
      return;
    }
    Thread earlier = stalled;
    if (earlier != null && earlier.isAlive()) {
      return;
    }
    long progress = file.piecesWritten();
    Thread thread = Daemons.startOrRun("xstats-timeline-pipe", writing);
    while (!Daemons.join(thread, PIPE_STALL)) {
      long before = progress;
      progress = file.piecesWritten();
      if (progress == before) {
        stalled = thread;
        if (earlier == null) {
          Warnings.warn(
              file.label() + " made no progress for 2 s; it gets no timeline until it moves again");
        }
        return;
      }
    }
  }
}
