package dev.xstats.cli.analyze;

import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.TimelineListener;
import dev.xstats.cli.model.TimelineThread;
import java.util.Arrays;

/**
 * Chooses the finest resolution at which a {@link TimelineDownsampler} stays within its number of
 * slices, from the intervals between each thread's begins and ends.
 */
public final class ResolutionEstimator implements TimelineListener {
  private static final long NOT_YET = -1;

  /**
   * A histogram of the intervals by the highest bit of their length: their number and total length.
   */
  private final long[] counts = new long[Long.SIZE - 1];

  private final double[] lengths = new double[Long.SIZE - 1];
  private long[] latest = new long[1];

  /**
   * The least resolution, a power of two, that is sure to give at most this many slices plus one
   * for each thread.
   */
  long resolutionFor(int slices) {
    double whole = Arrays.stream(counts).sum();
    double merged = 0;
    double mergedLength = 0;
    for (int bit = 0; bit < counts.length; bit++) {
      long resolution = 1L << bit;
      // Each interval that is kept exact may end the slice before it early.
      if (whole + Math.min(merged, whole + mergedLength / resolution) <= slices) {
        return resolution;
      }
      whole -= counts[bit];
      merged += counts[bit];
      mergedLength += lengths[bit];
    }
    return Long.MAX_VALUE;
  }

  private void reach(TimelineThread thread, long time) {
    long before = latest[thread.index()];
    if (before != NOT_YET && time > before) {
      int bit = Long.SIZE - 1 - Long.numberOfLeadingZeros(time - before);
      counts[bit]++;
      lengths[bit] += (double) (time - before);
    }
    latest[thread.index()] = time;
  }

  @Override
  public void thread(TimelineThread thread) {
    if (thread.index() >= latest.length) {
      latest = Arrays.copyOf(latest, 2 * thread.index());
    }
    latest[thread.index()] = NOT_YET;
  }

  @Override
  public void begin(TimelineThread thread, long time, SpanName name, EventDetails details) {
    reach(thread, time);
  }

  @Override
  public void end(TimelineThread thread, long time, boolean finished, EventDetails details) {
    reach(thread, time);
  }
}
