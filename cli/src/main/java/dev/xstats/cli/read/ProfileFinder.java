package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.ProfileThread;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the profile files of one run, which are known by their names. */
public final class ProfileFinder {

  private static final String TIME_FOLDER = ProfileFile.METRIC_FOLDER + "TIME";
  private static final Pattern STATIC_TABLE = Pattern.compile(".*[.][fc]tab([.]gz)?");

  private final Set<Integer> nodes;
  private final Notices notices;
  private final List<ProfileFile> found = new ArrayList<>();

  /** Keeps only the files of {@code nodes}, in that order; all files if it is empty. */
  public ProfileFinder(Set<Integer> nodes, Notices notices) {
    this.nodes = nodes;
    this.notices = notices;
  }

  /** Adds a file, a {@code %} pattern, or a folder's files that begin with {@code name}. */
  public void addInput(String argument, String name) {
    Path path = Inputs.path(argument);
    if (Files.isDirectory(path)) {
      Path named = path.resolve(Inputs.path(name));
      // That is where xstats record puts a run's profile.
      addPrefix((Files.isDirectory(named) ? named.resolve(named.getFileName()) : named).toString());
      return;
    }
    List<InputFile> inputs = Inputs.named(argument);
    if (!Files.exists(path)) {
      noteFirstGap(argument, inputs);
    }
    for (InputFile input : inputs) {
      ProfileFile file = ProfileFile.numbered(input.path());
      found.add(
          file != null
              ? file
              : new ProfileFile(input, input.toString(), new ProfileThread(found.size(), 0, 0)));
    }
  }

  /** Adds the files that are named {@code prefix} and numbers. */
  public void addPrefix(String prefix) {
    Path stem = Inputs.path(prefix + ".");
    Path folder = Objects.requireNonNullElse(stem.getParent(), Path.of(""));
    String start = Inputs.name(stem);
    List<Path> entries = Inputs.entries(folder);
    List<ProfileFile> files = numberedFiles(entries, prefix, start);
    if (files.isEmpty()) {
      Path metric = metricFolder(entries, prefix);
      addPrefix(metric.resolve(start.substring(0, start.length() - 1)).toString());
      return;
    }
    List<String> gaps = gaps(files, start);
    if (!gaps.isEmpty()) {
      notices.add(prefix + ".*: read past gaps in the numbering, at " + Inputs.firstFew(gaps));
    }
    found.addAll(files);
  }

  /** Returns at least one file, and at most one for each thread. */
  public List<ProfileFile> files() {
    Map<ProfileThread, ProfileFile> byThread = new HashMap<>();
    for (ProfileFile file : found) {
      ProfileFile other = isWanted(file) ? byThread.put(file.thread(), file) : null;
      if (other != null) {
        throw new BadInputException(
            other + " and " + file + " are profiles of the same thread; give one run at a time");
      }
    }
    List<ProfileFile> files = new ArrayList<>(byThread.values());
    files.sort(Comparator.comparing(ProfileFile::thread));
    return nodes.isEmpty() ? files : inOrderOfNodes(files);
  }

  private boolean isWanted(ProfileFile file) {
    return nodes.isEmpty() || nodes.contains(file.thread().node());
  }

  private List<ProfileFile> inOrderOfNodes(List<ProfileFile> files) {
    Map<Integer, List<ProfileFile>> byNode =
        files.stream().collect(Collectors.groupingBy(file -> file.thread().node()));
    List<ProfileFile> ordered = new ArrayList<>();
    for (int node : nodes) {
      List<ProfileFile> ofNode = byNode.get(node);
      if (ofNode == null) {
        throw new BadInputException("there is no profile of node " + node);
      }
      ordered.addAll(ofNode);
    }
    return ordered;
  }

  private List<ProfileFile> numberedFiles(List<Path> entries, String prefix, String start) {
    boolean isStatic = StaticProfileParser.tableFile(prefix, "ftab") != null;
    List<ProfileFile> files = new ArrayList<>();
    List<String> others = new ArrayList<>();
    for (Path entry : entries) {
      String name = Inputs.name(entry);
      if (!name.startsWith(start) || STATIC_TABLE.matcher(name).matches()) {
        continue;
      }
      ProfileFile file = ProfileFile.numbered(entry.getFileName());
      if (file != null
          && start.equals(file.prefix() + ".")
          && (isStatic || !file.thread().isWholeNode())) {
        files.add(new ProfileFile(new InputFile(entry), prefix, file.thread()));
      } else {
        others.add(name);
      }
    }
    if (!others.isEmpty()) {
      notices.add(
          prefix
              + ".*: passed over, as not numbered NODE.CONTEXT.THREAD: "
              + Inputs.firstFew(others));
    }
    return files;
  }

  /** Picks the folder of one metric, in a run that has a folder for each. */
  private Path metricFolder(List<Path> entries, String prefix) {
    List<Path> metrics =
        entries.stream()
            .filter(entry -> Inputs.name(entry).startsWith(ProfileFile.METRIC_FOLDER))
            .filter(Files::isDirectory)
            .toList();
    if (metrics.isEmpty()) {
      String hint =
          Files.exists(Path.of(prefix)) ? "; give a file or folder without -f in front of it" : "";
      throw new BadInputException("no profile files: nothing is named " + prefix + ".N.C.T" + hint);
    }
    if (metrics.size() == 1) {
      return metrics.get(0);
    }
    String choice =
        "there are several metrics; name the folder of one: "
            + metrics.stream().map(Path::toString).collect(Collectors.joining(", "));
    for (Path metric : metrics) {
      if (metric.endsWith(TIME_FOLDER)) {
        notices.add("reading time, but " + choice);
        return metric;
      }
    }
    throw new BadInputException(choice);
  }

  private void noteFirstGap(String pattern, List<InputFile> matches) {
    for (int i = 0; i < matches.size(); i++) {
      Path due = Inputs.path(pattern.replace("%", Integer.toString(i)));
      if (!due.equals(matches.get(i).path())) {
        notices.add(pattern + ": read past gaps in the numbering, the first at " + due);
        return;
      }
    }
  }

  /** The first missing name of each gap. Nodes that were not asked for are not missed. */
  private List<String> gaps(List<ProfileFile> files, String start) {
    List<String> gaps = new ArrayList<>();
    ProfileThread last = new ProfileThread(-1, 0, 0);
    for (ProfileThread next :
        files.stream().filter(this::isWanted).map(ProfileFile::thread).sorted().toList()) {
      ProfileThread due = dueAfter(last, next);
      if (due.compareTo(next) < 0) {
        gaps.add(start + due.join('.'));
      }
      last = next;
    }
    return gaps;
  }

  private ProfileThread dueAfter(ProfileThread last, ProfileThread next) {
    if (next.node() != last.node()) {
      int node = nodes.isEmpty() ? last.node() + 1 : next.node();
      return next.isWholeNode() ? ProfileThread.wholeNode(node) : new ProfileThread(node, 0, 0);
    }
    return next.context() != last.context()
        ? new ProfileThread(last.node(), last.context() + 1, 0)
        : new ProfileThread(last.node(), last.context(), last.thread() + 1);
  }
}
