package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.ProfileThread;
import dev.xstats.cli.model.TimelineRank;
import dev.xstats.cli.read.RunFile.Plain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts whatever a run left behind by the reader that it is for. */
public final class RunFiles {
  /**
   * How deep to search: enough for a folder for each rank, with one for profiles and one for each
   * metric inside.
   */
  private static final int FOLDER_DEPTH = 3;

  private final Notices unreadable;
  private final Set<Path> seen = new HashSet<>();
  private final Set<InputFile> all = new LinkedHashSet<>();
  private final List<InputFile> reports = new ArrayList<>();
  private final List<InputFile> traces = new ArrayList<>();
  private final List<InputFile> periods = new ArrayList<>();
  private final Map<InputFile, TimelineRank> starts = new HashMap<>();
  private final Map<String, SortedMap<ProfileThread, ProfileFile>> profiles = new TreeMap<>();
  private final SortedMap<Integer, InputFile> recorded = new TreeMap<>();
  private final Map<InputFile, TimelineSource> converted = new LinkedHashMap<>();
  private final List<ProfileFile> profilesOfCopies = new ArrayList<>();
  private final List<InputFile> timelinesOfCopies = new ArrayList<>();
  private final List<InputFile> others = new ArrayList<>();

  private RunFiles(Notices unreadable) {
    this.unreadable = unreadable;
  }

  /**
   * Looks at folders, files and {@code %} patterns.
   *
   * @param unreadable is told of each file that is of no use
   */
  public static RunFiles find(List<String> arguments, Notices unreadable) {
    RunFiles files = new RunFiles(unreadable);
    for (String argument : arguments) {
      Path path = Inputs.path(argument);
      if (Files.isDirectory(path)) {
        files.addFolder(path, FOLDER_DEPTH);
      } else {
        Inputs.named(argument).forEach(file -> files.addFile(file.path()));
      }
    }
    return files;
  }

  /** The files of every known kind. */
  public List<InputFile> all() {
    return List.copyOf(all);
  }

  public List<InputFile> reports() {
    return reports;
  }

  /** The files with a line for each period. */
  public List<InputFile> periods() {
    return periods;
  }

  public List<InputFile> traces() {
    return traces;
  }

  /** The profiles, by the metric that their folder names, or under the empty name. */
  public Map<String, List<ProfileFile>> profiles() {
    Map<String, List<ProfileFile>> byMetric = new TreeMap<>();
    profiles.forEach((metric, files) -> byMetric.put(metric, new ArrayList<>(files.values())));
    profilesOfCopies.forEach(
        file -> Objects.requireNonNull(byMetric.get(file.metricOfFolder())).add(file));
    return byMetric;
  }

  /** The timelines that the ranks recorded; failing that, a converted one or a Projections set. */
  public @Nullable TimelineSource timeline() {
    return recorded.isEmpty()
        ? converted.values().stream().findFirst().orElse(null)
        : new PerfettoFiles(
            Stream.concat(recorded.values().stream(), timelinesOfCopies.stream()).toList(), true);
  }

  public List<InputFile> passedOver() {
    return Stream.concat(
            others.stream(), converted.keySet().stream().skip(recorded.isEmpty() ? 1 : 0))
        .toList();
  }

  /**
   * Adds a folder's files. Its own come before deeper ones, and so win where two claim one rank.
   */
  private void addFolder(Path folder, int depthLeft) {
    if (!isNew(folder)) {
      return;
    }
    List<Path> visible =
        Inputs.entries(folder).stream().filter(entry -> !Inputs.isHidden(entry)).toList();
    for (Path entry : visible) {
      if (!Files.isDirectory(entry) && !RunFile.isPage(entry)) {
        addFile(entry);
      }
    }
    for (Path inner : visible.stream().filter(Files::isDirectory).toList()) {
      try {
        if (depthLeft > 0) {
          addFolder(inner, depthLeft - 1);
        } else {
          others.add(new InputFile(inner));
        }
      } catch (BadInputException e) {
        unreadable.add(String.valueOf(e.getMessage()));
      }
    }
  }

  private void addFile(Path path) {
    InputFile file = new InputFile(path);
    try {
      if (Files.exists(path) && !Files.isRegularFile(path)) {
        throw new BadInputException(file + ": not a regular file, so it cannot be read twice");
      }
      if (isNew(path)) {
        sort(file);
      }
    } catch (BadInputException e) {
      all.add(file);
      unreadable.add(String.valueOf(e.getMessage()));
    }
  }

  /**
   * Whether the path is seen for the first time, so that a symbolic link does not make it count
   * twice.
   */
  private boolean isNew(Path path) {
    try {
      return seen.add(path.toRealPath());
    } catch (IOException e) {
      throw IoErrors.at(path, e);
    }
  }

  private void sort(InputFile file) {
    RunFile kind = RunFile.of(file);
    (kind == Plain.FOREIGN ? others : all).add(file);
    if (kind instanceof RunFile.Profile profile) {
      addProfile(profile.file());
    } else if (kind instanceof RunFile.Recorded timeline) {
      addTimeline(file, timeline.rank());
    } else if (kind == Plain.REPORT) {
      reports.add(file);
    } else if (kind == Plain.PERIODS) {
      periods.add(file);
    } else if (kind == Plain.TRACE) {
      traces.add(file);
    } else if (kind == Plain.CONVERTED) {
      converted.put(file, new PerfettoFiles(List.of(file)));
    } else if (kind == Plain.DECLARATIONS) {
      ProjectionsSet set = ProjectionsFinder.of(List.of(file.path()));
      all.addAll(set.parts());
      set.checkDeclarations();
      converted.put(file, set);
    }
  }

  private void addProfile(ProfileFile file) {
    ProfileFile earlier =
        profiles
            .computeIfAbsent(file.metricOfFolder(), key -> new TreeMap<>())
            .putIfAbsent(file.thread(), file);
    if (earlier != null) {
      if (!RuntimeCopies.wroteProfiles(earlier, file)) {
        throw new BadInputException(file + ": " + earlier + " is a profile of the same thread");
      }
      profilesOfCopies.add(file);
    }
  }

  private void addTimeline(InputFile file, TimelineRank rank) {
    starts.put(file, rank);
    InputFile earlier = recorded.putIfAbsent(rank.number(), file);
    if (earlier != null) {
      if (!TimelineSets.belongTogether(
              earlier, Objects.requireNonNull(starts.get(earlier)), file, rank)
          && !RuntimeCopies.wroteTimelines(earlier, file)) {
        throw new BadInputException(file + ": rank " + rank.number() + " is also in " + earlier);
      }
      timelinesOfCopies.add(file);
    }
  }
}
