package dev.xstats.cli.analyze;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.JobRanks;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.RankReport;
import dev.xstats.cli.model.RankSet;
import dev.xstats.model.Origin;
import dev.xstats.model.SettingValue;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Checks that JSON reports are of one job, each of another rank, and finds the missing ranks. */
final class ReportRankCheck {
  private final NavigableMap<Integer, String> fileOfRank = new TreeMap<>();
  private final SortedSet<Integer> unfinished = new TreeSet<>();
  private @Nullable Origin first;
  private String firstFile = "";
  private int size;

  /** The first report that knows the size; until then that is a least. */
  private @Nullable String fileOfSize;

  private @Nullable String fileOfAnotherJob;

  /** Notes a report, or throws {@link BadInputException} if it does not belong with the others. */
  void add(RankReport report) {
    Origin origin = report.origin();
    if (first == null) {
      first = origin;
      firstFile = report.file();
    }
    requireOneProgram(firstFile, first.program(), report.file(), origin.program());
    boolean isSizeKnown = knowsItsSize(report);
    if ((fileOfSize != null && origin.size() > size) || (isSizeKnown && origin.size() < size)) {
      throw new BadInputException(
          both(Objects.requireNonNullElse(fileOfSize, firstFile), report.file())
              + " are of different runs, with "
              + size
              + " and "
              + origin.size()
              + " ranks");
    }
    size = Math.max(size, origin.size());
    fileOfSize = fileOfSize == null && isSizeKnown ? report.file() : fileOfSize;
    String earlier = fileOfRank.putIfAbsent(origin.rank(), report.file());
    if (earlier != null) {
      throw new BadInputException(
          "rank " + origin.rank() + " is in both " + both(earlier, report.file()));
    }
    if (!report.isFinal()) {
      unfinished.add(origin.rank());
    }
    if (fileOfAnotherJob == null && !Objects.equals(origin.jobId(), first.jobId())) {
      fileOfAnotherJob = report.file();
    }
  }

  /** A process that is given a rank and no size takes itself for the last rank. */
  private static boolean knowsItsSize(RankReport report) {
    return !(isDefault(report, "XSTATS_SIZE") && !isDefault(report, "XSTATS_RANK"));
  }

  private static boolean isDefault(RankReport report, String name) {
    return report.state().settings().stream()
        .anyMatch(
            setting ->
                setting.name().equals(name) && setting.source() == SettingValue.Source.DEFAULT);
  }

  static void requireOneProgram(String file, String program, String otherFile, String other) {
    if (!program.equals(other)) {
      throw new BadInputException(
          both(file, otherFile) + " are of different programs: " + both(program, other));
    }
  }

  private static String both(String one, String other) {
    return one + " and " + other;
  }

  /**
   * Which ranks were read. Missing and unfinished ranks, and mixed job ids, also go to {@code
   * notices}.
   */
  JobRanks finish(Notices notices) {
    Origin job = Objects.requireNonNull(first);
    RankSet missing = RankSet.of(fileOfRank.navigableKeySet()).complement(size);
    if (!missing.isEmpty()) {
      notices.add("read " + fileOfRank.size() + " of " + size + " ranks; missing: " + missing);
    }
    RankSet running = RankSet.of(unfinished);
    if (!running.isEmpty()) {
      notices.add("the reports of these ranks were written before they ended: " + running);
    }
    // Only a warning, since each task of a job array has an id of its own.
    if (fileOfAnotherJob != null) {
      notices.add(
          both(firstFile, fileOfAnotherJob)
              + " have different job ids; one may be left from an earlier run");
    }
    return new JobRanks(firstFile, job.program(), size, fileOfRank.size(), missing, running);
  }
}
