package dev.xstats.cli.command;

import dev.xstats.cli.analyze.CriticalPathTally;
import dev.xstats.cli.analyze.ImbalancedRows;
import dev.xstats.cli.analyze.JobMerge;
import dev.xstats.cli.analyze.Listeners;
import dev.xstats.cli.analyze.ProfileFrames;
import dev.xstats.cli.analyze.ResolutionEstimator;
import dev.xstats.cli.analyze.RowBudget;
import dev.xstats.cli.analyze.RowFilter;
import dev.xstats.cli.analyze.RowHistory;
import dev.xstats.cli.analyze.SlowCallFinder;
import dev.xstats.cli.analyze.TaskRows;
import dev.xstats.cli.analyze.TimelineDownsampler;
import dev.xstats.cli.analyze.TimelineTally;
import dev.xstats.cli.analyze.TraceQuery;
import dev.xstats.cli.analyze.TraceSummary;
import dev.xstats.cli.analyze.Traffic;
import dev.xstats.cli.command.LenientReader.Merged;
import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.DownsampledTimeline;
import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.JobSummary;
import dev.xstats.cli.model.RankReport;
import dev.xstats.cli.model.RowOverTime;
import dev.xstats.cli.model.RunFindings;
import dev.xstats.cli.model.RunFindings.Job;
import dev.xstats.cli.model.RunFindings.Profile;
import dev.xstats.cli.model.RunFindings.Worker;
import dev.xstats.cli.model.TimeWindow;
import dev.xstats.cli.model.TimelineListener;
import dev.xstats.cli.model.TimelineSummary;
import dev.xstats.cli.model.TraceSection;
import dev.xstats.cli.read.InputFile;
import dev.xstats.cli.read.PeriodLines;
import dev.xstats.cli.read.ProcessReports;
import dev.xstats.cli.read.ProfileFile;
import dev.xstats.cli.read.ProfileReader;
import dev.xstats.cli.read.RunFiles;
import dev.xstats.cli.read.TimelineSource;
import dev.xstats.cli.read.TraceReader;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and analyses each kind of a run's files, for the page. */
final class RunAnalysis {
  private static final int WORKERS = 10_000;
  private static final int SLOW_CALLS = 100;
  private static final TraceQuery EVERY_LINE =
      new TraceQuery(
          EnumSet.allOf(Traffic.class), true, Set.of(), Set.of(), List.of(), false, false, false);

  private final RunFiles files;
  private final LenientReader lenientReader;
  private final Streams streams;
  private final Map<String, Integer> filesRead = new LinkedHashMap<>();
  private final List<RowOverTime> overTime = new ArrayList<>();

  RunAnalysis(RunFiles files, LenientReader lenientReader, Streams streams) {
    this.files = files;
    this.lenientReader = lenientReader;
    this.streams = streams;
  }

  /** Reads the run; for one that is only compared with, just its rows and profiles. */
  RunFindings read(String source, boolean isWhole) {
    return new RunFindings(
        source,
        job(),
        profiles(),
        isWhole ? lines() : List.of(),
        isWhole ? timeline() : null,
        overTime,
        filesRead,
        lenientReader.unreadable(),
        lenientReader.warnings(),
        files.passedOver().stream().map(InputFile::toString).toList());
  }

  /** The whole reports or, failing those, the sums of the periods. Those are plotted either way. */
  private List<ProcessReports> processes() {
    List<ProcessReports> whole = ProcessReports.of(files.reports());
    if (files.periods().isEmpty()) {
      return whole;
    }
    try {
      RowHistory history = new RowHistory();
      List<RankReport> sums =
          PeriodLines.read(
              files.periods(),
              TimeWindow.ALL,
              lenientReader::warn,
              streams.progressOver(files.periods()),
              history::add);
      overTime.addAll(history.finish());
      count(".jsonl file", files.periods());
      return whole.isEmpty() ? sums.stream().map(ProcessReports::ofSum).toList() : whole;
    } catch (BadInputException e) {
      lenientReader.leaveOut(String.valueOf(e.getMessage()));
      return whole;
    }
  }

  private @Nullable Job job() {
    Merged<ProcessReports, JobSummary> merged =
        lenientReader.read(
            processes(),
            notices -> {
              JobMerge merge =
                  new JobMerge(
                      new RowFilter(List.of(), List.of(), true),
                      JobMerge.budgetForThisHeap().withoutOptions());
              LongConsumer progress = streams.progressOver(files.reports());
              return new LenientReader.Pass<>(
                  process -> merge.add(TaskRows.addedTo(process.read(progress))),
                  () -> merge.finish(notices));
            });
    if (merged == null) {
      return null;
    }
    List<InputFile> read = merged.files().stream().flatMap(each -> each.files().stream()).toList();
    count("JSON report", read);
    // Which rows are worth a figure for each rank is known only now.
    ImbalancedRows uneven = new ImbalancedRows(merged.result());
    List<Worker> workers = new ArrayList<>();
    LongConsumer progress = streams.progressOver(read);
    lenientReader.keepReadable(
        merged.files(),
        process -> {
          RankReport report = process.read(progress);
          uneven.add(TaskRows.addedTo(report));
          workersOf(report).limit(WORKERS - workers.size()).forEach(workers::add);
        });
    if (workers.size() == WORKERS) {
      lenientReader.noteLimit("the table of workers has the first " + WORKERS);
    }
    return new Job(merged.result(), uneven.series(), workers);
  }

  private static Stream<Worker> workersOf(RankReport report) {
    return report.state().taskProfilers().stream()
        .flatMap(
            profiler ->
                profiler.workers().stream()
                    .map(worker -> new Worker(report.origin().rank(), profiler, worker)));
  }

  private List<Profile> profiles() {
    List<Profile> profiles = new ArrayList<>();
    files
        .profiles()
        .forEach(
            (metric, all) -> {
              Merged<ProfileFile, Profile> merged =
                  lenientReader.read(
                      all,
                      notices -> {
                        ProfileReader reader = new ProfileReader(true, notices);
                        ProfileFrames frames = new ProfileFrames();
                        LongConsumer progress =
                            streams.progressOver(all.stream().map(ProfileFile::input).toList());
                        return new LenientReader.Pass<>(
                            file -> frames.add(reader.read(file, progress)),
                            () -> frames.finish(metric, lenientReader::noteLimit));
                      });
              if (merged != null) {
                count("profile", merged.files());
                profiles.add(merged.result());
              }
            });
    return profiles;
  }

  private List<TraceSection> lines() {
    Merged<InputFile, List<TraceSection>> merged =
        lenientReader.read(
            files.traces(),
            notices -> {
              TraceReader reader = new TraceReader(notices);
              TraceSummary summary =
                  new TraceSummary(EVERY_LINE, RowBudget.forThisHeap().withoutOptions());
              LongConsumer progress = streams.progressOver(files.traces());
              return new LenientReader.Pass<>(
                  file -> reader.read(file, summary, progress),
                  () -> summary.sections(notice -> notices.add("traces: " + notice)));
            });
    if (merged == null) {
      return List.of();
    }
    count("trace", merged.files());
    return merged.result();
  }

  /**
   * Downsamples the timeline. It is read as a whole, so only after a failure is each file tried on
   * its own.
   */
  private @Nullable DownsampledTimeline timeline() {
    TimelineSource whole = files.timeline();
    if (whole == null) {
      return null;
    }
    try {
      return downsample(whole);
    } catch (BadInputException ofTheWhole) {
      List<InputFile> readable =
          lenientReader.keepReadable(whole.parts(), part -> check(whole.only(List.of(part))));
      try {
        return readable.isEmpty() ? null : downsample(whole.only(readable));
      } catch (BadInputException e) {
        lenientReader.leaveOut("the timeline: " + e.getMessage());
        return null;
      }
    }
  }

  private static void check(TimelineSource source) {
    source.read(new TimelineListener() {}, HeapBudget.forThisHeap(), notice -> {}, bytes -> {});
  }

  private DownsampledTimeline downsample(TimelineSource source) {
    List<String> notices = new ArrayList<>();
    HeapBudget budget = HeapBudget.forThisHeap();
    TimelineDownsampler downsampler;
    SlowCallFinder finder;
    CriticalPathTally path;
    try (TimelineTally tally = new TimelineTally(budget, false)) {
      ResolutionEstimator estimator = new ResolutionEstimator();
      source.read(
          new Listeners(tally, estimator),
          budget,
          notices::add,
          streams.progressOver(source.files()));
      TimelineSummary summary = tally.finish(1);
      downsampler = new TimelineDownsampler(summary, estimator);
      finder = new SlowCallFinder(summary, 0, SLOW_CALLS);
      path = new CriticalPathTally(summary);
    }
    source.read(
        new Listeners(downsampler, new Listeners(finder, path)),
        HeapBudget.forThisHeap(),
        repeated -> {},
        streams.progressOver(source.files()));
    notices.forEach(lenientReader::warn);
    count("timeline", source.parts());
    overTime.addAll(downsampler.overTime());
    return downsampler.finish(finder.finish(), path.finish(), lenientReader::noteLimit);
  }

  private void count(String kind, List<?> read) {
    if (!read.isEmpty()) {
      filesRead.merge(kind, read.size(), Integer::sum);
    }
  }
}
