package dev.xstats.cli.model;

import dev.xstats.model.TaskReading;
import dev.xstats.model.WorkerReading;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that was found in the files of a run. A part is null or empty if there were no such files.
 *
 * @param source what the user named
 * @param filesRead how many there were of each kind
 * @param unreadable a message for each file that was left out, which names it
 * @param passedOver the files of no known kind
 */
public record RunFindings(
    String source,
    @Nullable Job job,
    List<Profile> profiles,
    List<TraceSection> lines,
    @Nullable DownsampledTimeline timeline,
    List<RowOverTime> overTime,
    Map<String, Integer> filesRead,
    List<String> unreadable,
    List<String> warnings,
    List<String> passedOver) {

  /** The merged JSON reports; {@code uneven} has the rows that differ most between ranks. */
  public record Job(JobSummary summary, List<RankSeries> uneven, List<Worker> workers) {}

  /** A worker of a task profiler. */
  public record Worker(int rank, TaskReading profiler, WorkerReading reading) {}

  /**
   * One metric of all threads together.
   *
   * @param tree each frame comes before those under it
   * @param throttled the names of the functions that were switched off, however small they are
   */
  public record Profile(
      String metric,
      boolean isTime,
      boolean isEstimate,
      int threads,
      List<Frame> tree,
      List<Frame> functions,
      List<String> throttled) {}

  /** A function, in a tree or on its own. */
  public record Frame(int depth, String name, CallFigures figures, boolean isMostlyProbeCost) {}
}
