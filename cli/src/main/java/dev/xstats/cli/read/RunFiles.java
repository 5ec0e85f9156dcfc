package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.PerfettoFormat;
import dev.xstats.cli.model.ProfileThread;
import dev.xstats.cli.model.TimelineRank;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts whatever a run left behind by the reader that it is for. */
public final class RunFiles {
  /** Enough for a folder for each rank, with one for profiles and one for each metric inside. */
  private static final int FOLDER_DEPTH = 3;

  private static final String METRIC_FOLDER = "MULTI__";
  private static final Pattern TIMELINE_NAME = Pattern.compile("(?is).*\\.pftrace(\\.gz)?");
  private static final Pattern PAGE_NAME = Pattern.compile("(?is).*\\.html?");

  private final ReportReader reportKind = new ReportReader();
  private final TraceReader traceKind = new TraceReader(message -> {});
  private final Notices unreadable;
  private final Set<Path> seen = new HashSet<>();
  private final List<InputFile> all = new ArrayList<>();
  private final List<InputFile> reports = new ArrayList<>();
  private final List<InputFile> traces = new ArrayList<>();
  private final Map<String, SortedMap<ProfileThread, ProfileFile>> profiles = new TreeMap<>();
  private final SortedMap<Integer, InputFile> recorded = new TreeMap<>();
  private final List<InputFile> converted = new ArrayList<>();
  private final List<InputFile> others = new ArrayList<>();

  private RunFiles(Notices unreadable) {
    this.unreadable = unreadable;
  }

  /**
   * Looks at folders, files and {@code %} patterns.
   *
   * @param unreadable hears of each file that is of no use
   */
  public static RunFiles find(List<String> arguments, Notices unreadable) {
    RunFiles files = new RunFiles(unreadable);
    for (String argument : arguments) {
      Path path = Inputs.path(argument);
      if (Files.isDirectory(path)) {
        files.addEntries(Inputs.entries(path), FOLDER_DEPTH);
      } else {
        Inputs.named(argument).forEach(file -> files.addFile(file.path()));
      }
    }
    return files;
  }

  /** Whether this is a sound file that a run or its page leaves, and so needs no notice. */
  static boolean isOfARun(Path path) {
    List<String> faults = new ArrayList<>();
    RunFiles files = new RunFiles(faults::add);
    files.addEntries(List.of(path), 0);
    return faults.isEmpty() && files.passedOver().isEmpty() && !name(path).startsWith(".");
  }

  /** Those of a known kind. */
  public List<InputFile> all() {
    return all;
  }

  public List<InputFile> reports() {
    return reports;
  }

  public List<InputFile> traces() {
    return traces;
  }

  /** By the metric that their folder names, or under the empty name. */
  public Map<String, List<ProfileFile>> profiles() {
    Map<String, List<ProfileFile>> byMetric = new TreeMap<>();
    profiles.forEach((metric, files) -> byMetric.put(metric, List.copyOf(files.values())));
    return byMetric;
  }

  /**
   * What the ranks recorded; failing that, a conversion or the declarations of a Projections set.
   */
  public List<InputFile> timelines() {
    return recorded.isEmpty()
        ? converted.stream().limit(1).toList()
        : List.copyOf(recorded.values());
  }

  public List<InputFile> passedOver() {
    return Stream.concat(others.stream(), converted.stream().skip(recorded.isEmpty() ? 1 : 0))
        .toList();
  }

  /** A folder's own files come before deeper ones, and so win where two claim one rank. */
  private void addEntries(List<Path> entries, int depthLeft) {
    List<Path> visible = entries.stream().filter(entry -> !name(entry).startsWith(".")).toList();
    for (Path entry : visible) {
      if (!Files.isDirectory(entry) && !PAGE_NAME.matcher(name(entry)).matches()) {
        addFile(entry);
      }
    }
    for (Path folder : visible.stream().filter(Files::isDirectory).toList()) {
      try {
        if (depthLeft > 0) {
          addEntries(Inputs.entries(folder), depthLeft - 1);
        } else {
          others.add(new InputFile(folder));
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
      // A link must not make a file count twice.
      if (seen.add(path.toRealPath())) {
        sort(file);
      }
    } catch (IOException e) {
      unreadable.add(String.valueOf(IoErrors.at(file, e).getMessage()));
    } catch (BadInputException e) {
      all.add(file);
      unreadable.add(String.valueOf(e.getMessage()));
    }
  }

  private void sort(InputFile file) {
    ProfileFile profile = ProfileFile.numbered(file.path());
    if (profile != null && name(file.path()).startsWith("profile.")) {
      addProfile(profile);
    } else if (reportKind.recognizes(file)) {
      reports.add(file);
    } else if (ProjectionsFinder.isDeclarations(file.path())) {
      converted.add(file);
    } else if (!addTimeline(file)) {
      if (traceKind.recognizes(file)) {
        traces.add(file);
      } else if (!isOfAProjectionsSet(file)) {
        others.add(file);
        return;
      }
    }
    all.add(file);
  }

  /** Its declarations stand for it. A log such as gc.0.log has the same form of name. */
  private static boolean isOfAProjectionsSet(InputFile file) {
    try {
      return ProjectionsFinder.isOfASet(file.path())
          && !ProjectionsFinder.of(List.of(file.path())).files().isEmpty();
    } catch (BadInputException noDeclarations) {
      return false;
    }
  }

  private void addProfile(ProfileFile file) {
    String folder = name(file.input().path().toAbsolutePath().normalize().getParent());
    String metric =
        folder.startsWith(METRIC_FOLDER) ? folder.substring(METRIC_FOLDER.length()) : "";
    ProfileFile earlier =
        profiles.computeIfAbsent(metric, key -> new TreeMap<>()).putIfAbsent(file.thread(), file);
    if (earlier != null) {
      throw new BadInputException(file + ": " + earlier + " is a profile of the same thread");
    }
  }

  private boolean addTimeline(InputFile file) {
    TimelineRank rank;
    try {
      rank = PerfettoFiles.firstRank(file);
    } catch (EOFException cut) {
      rank = null;
    }
    if (rank == null) {
      if (TIMELINE_NAME.matcher(name(file.path())).matches()) {
        throw new BadInputException(file + ": not an XStats timeline, or cut inside its header");
      }
      return false;
    }
    if (rank.facts().stream().anyMatch(fact -> fact.name().equals(PerfettoFormat.CONVERTED))) {
      converted.add(file);
      return true;
    }
    InputFile earlier = recorded.putIfAbsent(rank.number(), file);
    if (earlier != null) {
      throw new BadInputException(file + ": rank " + rank.number() + " is also in " + earlier);
    }
    return true;
  }

  private static String name(@Nullable Path path) {
    return path == null ? "" : String.valueOf(path.getFileName());
  }
}
