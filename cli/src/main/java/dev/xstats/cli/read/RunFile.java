package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.TimelineRank;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What one of a run's files is, by its name and the start of its content. */
sealed interface RunFile {
  record Profile(ProfileFile file) implements RunFile {}

  /** A timeline as its rank wrote it. */
  record Recorded(TimelineRank rank) implements RunFile {}

  /** The kinds of which nothing more needs to be known. */
  enum Plain implements RunFile {
    REPORT,
    PERIODS,
    TRACE,
    CONVERTED,
    DECLARATIONS,
    /**
     * A log or other file of a Projections set, which is read through the set's {@code .sts} file.
     */
    OF_A_PROJECTIONS_SET,
    FOREIGN
  }

  /**
   * Looks at a file.
   *
   * @throws BadInputException if it cannot be opened, or is not what its name says
   */
  static RunFile of(InputFile file) {
    ProfileFile profile = ProfileFile.numbered(file.path());
    if (profile != null && Inputs.name(file.path()).startsWith("profile.")) {
      return new Profile(profile);
    }
    if (PeriodLines.hasUsualName(file.toString())) {
      return Plain.PERIODS;
    }
    if (ReportReader.isReport(file)) {
      return Plain.REPORT;
    }
    if (ProjectionsFinder.isDeclarations(file.path())) {
      return Plain.DECLARATIONS;
    }
    TimelineRank rank = firstRank(file);
    if (rank != null) {
      return rank.isConverted() ? Plain.CONVERTED : new Recorded(rank);
    }
    if (TraceReader.isTrace(file)) {
      return Plain.TRACE;
    }
    return ProjectionsFinder.hasDeclarations(file.path())
        ? Plain.OF_A_PROJECTIONS_SET
        : Plain.FOREIGN;
  }

  /** Whether a run or its page leaves such a file, so that passing it over needs no notice. */
  static boolean isOfARun(Path path) {
    if (Inputs.isHidden(path)) {
      return false;
    }
    try {
      if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
        List<Path> entries = Inputs.entries(path);
        return !entries.isEmpty() && entries.stream().allMatch(RunFile::isOfARun);
      }
      return Files.isRegularFile(path)
          && (isPage(path) || isTextReport(path) || of(new InputFile(path)) != Plain.FOREIGN);
    } catch (BadInputException | IOException unreadable) {
      return false;
    }
  }

  /** Whether a file is a report as text, or in Prometheus' format. No command reads those. */
  private static boolean isTextReport(Path path) throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      return new String(in.readNBytes(32), StandardCharsets.UTF_8)
          .matches("(?s)(\\d+> Program|# XStats) .*");
    }
  }

  static boolean isPage(Path path) {
    String name = Inputs.name(path).toLowerCase(Locale.ROOT);
    return name.endsWith(".html") || name.endsWith(".htm") || name.endsWith(".html.gz");
  }

  private static @Nullable TimelineRank firstRank(InputFile file) {
    TimelineRank rank;
    try {
      rank = PerfettoFiles.firstRank(file);
    } catch (EOFException truncated) {
      rank = null;
    }
    if (rank == null && PerfettoFiles.hasUsualName(file)) {
      throw new BadInputException(
          file + ": not an XStats timeline: another program's trace, or cut inside its header");
    }
    return rank;
  }
}
