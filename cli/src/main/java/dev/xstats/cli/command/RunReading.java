package dev.xstats.cli.command;

import dev.xstats.cli.analyze.GrainSurvey;
import dev.xstats.cli.analyze.JobMerge;
import dev.xstats.cli.analyze.ProfileFrames;
import dev.xstats.cli.analyze.RowBudget;
import dev.xstats.cli.analyze.RowFilter;
import dev.xstats.cli.analyze.TaskRows;
import dev.xstats.cli.analyze.TimelineSketcher;
import dev.xstats.cli.analyze.TimelineTally;
import dev.xstats.cli.analyze.TraceQuery;
import dev.xstats.cli.analyze.TraceSummary;
import dev.xstats.cli.analyze.Traffic;
import dev.xstats.cli.analyze.UnevenRows;
import dev.xstats.cli.command.Salvage.Saved;
import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.JobSummary;
import dev.xstats.cli.model.RankReport;
import dev.xstats.cli.model.RunFindings;
import dev.xstats.cli.model.RunFindings.Job;
import dev.xstats.cli.model.RunFindings.Profile;
import dev.xstats.cli.model.RunFindings.Worker;
import dev.xstats.cli.model.TimelineListener;
import dev.xstats.cli.model.TimelineSketch;
import dev.xstats.cli.model.TraceSection;
import dev.xstats.cli.read.InputFile;
import dev.xstats.cli.read.ProfileFile;
import dev.xstats.cli.read.ProfileReader;
import dev.xstats.cli.read.ReportReader;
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

/** Puts each kind of a run's files through its reader and its analysis. */
final class RunReading {
  private static final int WORKERS = 10_000;
  private static final TraceQuery EVERY_LINE =
      new TraceQuery(
          EnumSet.allOf(Traffic.class), true, Set.of(), Set.of(), List.of(), false, false, false);

  private final RunFiles files;
  private final Salvage salvage;
  private final Streams streams;
  private final Map<String, Integer> filesRead = new LinkedHashMap<>();

  RunReading(RunFiles files, Salvage salvage, Streams streams) {
    this.files = files;
    this.salvage = salvage;
    this.streams = streams;
  }

  RunFindings read(String source) {
    return new RunFindings(
        source,
        job(),
        profiles(),
        lines(),
        timeline(),
        filesRead,
        salvage.unreadable(),
        salvage.warnings(),
        files.passedOver().stream().map(InputFile::toString).toList());
  }

  private @Nullable Job job() {
    ReportReader reader = new ReportReader();
    Saved<InputFile, JobSummary> merged =
        salvage.read(
            files.reports(),
            notices -> {
              JobMerge merge =
                  new JobMerge(
                      new RowFilter(List.of(), List.of(), true),
                      JobMerge.budgetForThisHeap().withoutOptions());
              LongConsumer progress = streams.progressOver(files.reports());
              return new Salvage.Pass<>(
                  file -> merge.add(TaskRows.addedTo(reader.read(file, progress))),
                  () -> merge.finish(notices));
            });
    if (merged == null) {
      return null;
    }
    count("JSON report", merged.files());
    // Which rows are worth a figure for each rank is known only now.
    UnevenRows uneven = new UnevenRows(merged.result());
    List<Worker> workers = new ArrayList<>();
    LongConsumer progress = streams.progressOver(merged.files());
    salvage.keep(
        merged.files(),
        file -> {
          RankReport report = reader.read(file, progress);
          uneven.add(TaskRows.addedTo(report));
          workersOf(report).limit(WORKERS - workers.size()).forEach(workers::add);
        });
    if (workers.size() == WORKERS) {
      salvage.noteLimit("the table of workers has the first " + WORKERS);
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
              Saved<ProfileFile, Profile> saved =
                  salvage.read(
                      all,
                      notices -> {
                        ProfileReader reader = new ProfileReader(true, notices);
                        ProfileFrames frames = new ProfileFrames();
                        LongConsumer progress =
                            streams.progressOver(all.stream().map(ProfileFile::input).toList());
                        return new Salvage.Pass<>(
                            file -> frames.add(reader.read(file, progress)),
                            () -> frames.finish(metric, salvage::noteLimit));
                      });
              if (saved != null) {
                count("profile", saved.files());
                profiles.add(saved.result());
              }
            });
    return profiles;
  }

  private List<TraceSection> lines() {
    Saved<InputFile, List<TraceSection>> saved =
        salvage.read(
            files.traces(),
            notices -> {
              TraceReader reader = new TraceReader(notices);
              TraceSummary summary =
                  new TraceSummary(EVERY_LINE, RowBudget.forThisHeap().withoutOptions());
              LongConsumer progress = streams.progressOver(files.traces());
              return new Salvage.Pass<>(
                  file -> reader.read(file, summary, progress),
                  () -> summary.sections(notice -> notices.add("traces: " + notice)));
            });
    if (saved == null) {
      return List.of();
    }
    count("trace", saved.files());
    return saved.result();
  }

  /** A timeline is read as a whole, so only after a failure is each part tried on its own. */
  private @Nullable TimelineSketch timeline() {
    TimelineSource whole = files.timeline();
    if (whole == null) {
      return null;
    }
    try {
      return sketch(whole);
    } catch (BadInputException ofTheWhole) {
      List<InputFile> sound = salvage.keep(whole.parts(), part -> check(whole.only(List.of(part))));
      try {
        return sound.isEmpty() ? null : sketch(whole.only(sound));
      } catch (BadInputException e) {
        salvage.leaveOut("the timeline: " + e.getMessage());
        return null;
      }
    }
  }

  private static void check(TimelineSource source) {
    source.read(new TimelineListener() {}, HeapBudget.forThisHeap(), notice -> {}, bytes -> {});
  }

  private TimelineSketch sketch(TimelineSource source) {
    List<String> notices = new ArrayList<>();
    HeapBudget budget = HeapBudget.forThisHeap();
    TimelineSketcher sketcher;
    try (TimelineTally tally = new TimelineTally(budget, false)) {
      GrainSurvey survey = new GrainSurvey(tally);
      source.read(survey, budget, notices::add, streams.progressOver(source.files()));
      sketcher = new TimelineSketcher(tally.finish(1), survey);
    }
    source.read(
        sketcher, HeapBudget.forThisHeap(), repeated -> {}, streams.progressOver(source.files()));
    notices.forEach(salvage::warn);
    count("timeline", source.parts());
    return sketcher.finish(salvage::noteLimit);
  }

  private void count(String kind, List<?> read) {
    filesRead.merge(kind, read.size(), Integer::sum);
  }
}
