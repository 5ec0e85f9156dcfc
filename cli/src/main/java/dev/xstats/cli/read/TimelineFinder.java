package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.TimelineRank;
import java.io.EOFException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the timeline that a command's arguments name: files of XStats, or a Projections set. */
public final class TimelineFinder {
  private final Notices notices;
  private final List<InputFile> own = new ArrayList<>();
  private final List<Path> projections = new ArrayList<>();

  private TimelineFinder(Notices notices) {
    this.notices = notices;
  }

  public static TimelineSource find(List<String> arguments, Notices notices) {
    TimelineFinder finder = new TimelineFinder(notices);
    arguments.forEach(finder::add);
    if (finder.projections.isEmpty()) {
      return new PerfettoFiles(finder.own.stream().distinct().toList());
    }
    if (!finder.own.isEmpty()) {
      throw new BadInputException(
          finder.projections.get(0)
              + " is of a Projections set, and "
              + finder.own.get(0)
              + " is not; name one or the other");
    }
    return ProjectionsFinder.of(finder.projections);
  }

  private void add(String argument) {
    Path path = Inputs.path(argument);
    if (Files.isDirectory(path) && !ProjectionsFinder.isOfASet(path)) {
      addFolder(path);
      return;
    }
    for (InputFile file : Inputs.named(argument)) {
      // XSTATS_TIMELINEFILE=run.%.log gives names like those of a set.
      if (ProjectionsFinder.isOfASet(file.path())
          && !(Files.isRegularFile(file.path()) && PerfettoFiles.isTimeline(file))) {
        projections.add(file.path());
      } else {
        if (ProjectionsFinder.isSummary(file.path()) && !PerfettoFiles.isTimeline(file)) {
          ProjectionsFinder.refuseSummaries(List.of(file.path()));
        }
        own.add(file);
      }
    }
  }

  /**
   * Adds a folder's timelines. Converted ones are skipped beside recorded ones, since they would
   * repeat their ranks.
   */
  private void addFolder(Path folder) {
    List<InputFile> recorded = new ArrayList<>();
    List<InputFile> converted = new ArrayList<>();
    List<Path> entries = Inputs.entries(folder);
    for (Path entry : entries) {
      if (Files.isRegularFile(entry) && !Inputs.isHidden(entry)) {
        sort(new InputFile(entry), recorded, converted);
      }
    }
    List<InputFile> taken = recorded.isEmpty() ? converted : recorded;
    List<Path> sets = entries.stream().filter(ProjectionsFinder::isDeclarations).toList();
    if (taken.isEmpty() && sets.isEmpty()) {
      ProjectionsFinder.refuseSummaries(entries);
      throw new BadInputException(folder + ": no timeline or Projections set in this folder");
    }
    own.addAll(taken);
    projections.addAll(sets);
    Set<Path> used = taken.stream().map(InputFile::path).collect(Collectors.toSet());
    Set<Path> conversions = converted.stream().map(InputFile::path).collect(Collectors.toSet());
    List<String> others =
        entries.stream()
            .filter(entry -> !used.contains(entry))
            .filter(entry -> sets.isEmpty() || !ProjectionsFinder.isOfASet(entry))
            .filter(entry -> conversions.contains(entry) || !RunFile.isOfARun(entry))
            .map(Inputs::shortName)
            .toList();
    if (!others.isEmpty()) {
      notices.add(folder + ": passed over, as not a run's timelines: " + Inputs.firstFew(others));
    }
  }

  private static void sort(InputFile file, List<InputFile> recorded, List<InputFile> converted) {
    try {
      TimelineRank first = PerfettoFiles.firstRank(file);
      if (first != null) {
        (first.isConverted() ? converted : recorded).add(file);
      }
    } catch (EOFException e) {
      if (PerfettoFiles.hasUsualName(file)) {
        recorded.add(file);
      }
    }
  }
}
