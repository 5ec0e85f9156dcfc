package dev.xstats.cli.command;

import dev.xstats.cli.analyze.CriticalPathTally;
import dev.xstats.cli.analyze.Outliers;
import dev.xstats.cli.analyze.TimelineTally;
import dev.xstats.cli.model.CriticalPath;
import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.TimelineSummary;
import dev.xstats.cli.read.TimelineFinder;
import dev.xstats.cli.read.TimelineSource;
import dev.xstats.cli.render.TimelineReport;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** {@code xstats timeline}: who was busy, who waited, and for whom. */
@Command(
    name = "timeline",
    description = "Report on XStats timelines or a Projections set, or merge and convert them.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  xstats timeline out                               use, spans and latency",
      "  xstats timeline --outliers 3 out                  the threads that stand out",
      "  xstats timeline --to perfetto -o all.pftrace out  all ranks in one file",
      "  xstats timeline --to projections -o set out       a folder for Projections",
      "  xstats timeline --to json -o all.json app.sts     a Charm++ run as JSON"
    })
final class TimelineCommand implements Runnable {
  private static final int DEFAULT_TOP = 10;

  private final Streams streams;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description =
          "A timeline (.gz too), a name with %% for the rank, a Projections .sts file,"
              + " or a folder of either.")
  List<File> inputs = new ArrayList<>();

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "List N spans, routes and virtual lanes (default " + DEFAULT_TOP + ").")
  @Nullable Integer top;

  @Option(
      names = "--outliers",
      paramLabel = "N",
      description = "Name the N threads that are least like the mean.")
  @Nullable Integer outliers;

  @Option(names = "--by-thread", description = "Also list the spans of each thread.")
  boolean byThread;

  @Option(
      names = "--to",
      paramLabel = "FORMAT",
      description = "Convert to perfetto, json or projections (for which -o is a folder).")
  TimelineConversion.@Nullable Format format;

  @Mixin OutputOptions output = new OutputOptions();

  TimelineCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    checkOptions();
    TimelineSource source =
        TimelineFinder.find(inputs.stream().map(File::getPath).toList(), streams);
    if (format != TimelineConversion.Format.PROJECTIONS) {
      output.check(source.files());
    }
    if (format == null) {
      report(source, output.file, streams);
      return;
    }
    new TimelineConversion(source, streams).write(format, Objects.requireNonNull(output.file));
    if (top != null || outliers != null || byThread) {
      report(source, null, repeated -> {});
    }
  }

  private void checkOptions() {
    if ((top != null && top < 1) || (outliers != null && outliers < 1)) {
      throw usage("--top and --outliers take a number from 1");
    }
    if (format != null && (output.file == null || OutputFiles.isStdout(output.file))) {
      throw usage("--to needs -o with the file or folder to write");
    }
    if (format == null && String.valueOf(output.file).matches("(?is).*\\.(pftrace|json)(\\.gz)?")) {
      throw usage("the report is text; to convert, add --to perfetto or --to json");
    }
  }

  private ParameterException usage(String message) {
    return new ParameterException(output.command(), message);
  }

  private void report(TimelineSource source, @Nullable Path file, Notices notices) {
    int lines = Objects.requireNonNullElse(top, DEFAULT_TOP);
    HeapBudget budget = HeapBudget.forThisHeap();
    TimelineSummary summary;
    try (TimelineTally tally = new TimelineTally(budget, byThread || outliers != null)) {
      source.read(tally, budget, notices, streams.progressOver(source.files()));
      summary = tally.finish(lines);
    }
    CriticalPath path = criticalPath(source, summary, notices);
    streams.write(
        file,
        out -> {
          TimelineReport report = new TimelineReport(out, lines);
          report.write(summary);
          if (path != null) {
            report.writeCriticalPath(path);
          }
          if (byThread) {
            report.writeEachThread(summary);
          }
          if (outliers != null) {
            report.writeOutliers(Outliers.of(summary, outliers));
          }
        });
  }

  private @Nullable CriticalPath criticalPath(
      TimelineSource source, TimelineSummary summary, Notices notices) {
    if (summary.messages().path().isEmpty()) {
      return null;
    }
    if (!source.files().stream().allMatch(file -> Files.isRegularFile(file.path()))) {
      notices.add("the critical path needs a second reading, so a pipe has none");
      return null;
    }
    CriticalPathTally tally = new CriticalPathTally(summary);
    source.read(
        tally, HeapBudget.forThisHeap(), repeated -> {}, streams.progressOver(source.files()));
    return tally.finish();
  }
}
