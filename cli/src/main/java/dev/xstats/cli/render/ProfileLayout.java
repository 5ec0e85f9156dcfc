package dev.xstats.cli.render;

import dev.xstats.cli.analyze.ThreadSummary;
import java.io.IOException;

/** A report on a run that is written one thread at a time, so that none need be kept. */
public interface ProfileLayout {
  void writeThread(ThreadSummary thread) throws IOException;

  /** Writes what follows the threads, the summary of their functions only if that is asked for. */
  void writeSummary(boolean withFunctions) throws IOException;
}
