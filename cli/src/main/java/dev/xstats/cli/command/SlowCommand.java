package dev.xstats.cli.command;

import dev.xstats.cli.analyze.SlowCallFinder;
import dev.xstats.cli.analyze.TimelineTally;
import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.SlowCall;
import dev.xstats.cli.read.InputFile;
import dev.xstats.cli.read.TimelineFinder;
import dev.xstats.cli.read.TimelineSource;
import dev.xstats.cli.render.SlowCallReport;
import java.io.File;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** {@code xstats slow}: which calls were slow, and why. */
@Command(
    name = "slow",
    description = "List a timeline's slow calls, longest first and grouped by cause.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  xstats slow run                       a folder, with its pieces and dumps",
      "  xstats slow --slower-than 50ms run    only the worst",
      "",
      "With no threshold, a span is slow at over five times the mean for its name."
    })
final class SlowCommand implements Runnable {
  private static final int MOST_CALLS = 10_000;

  private final Streams streams;

  @Parameters(
      arity = "1..*",
      paramLabel = "RUN",
      description = "A timeline (.gz too), a name with %% for the rank, or a folder.")
  List<File> inputs = new ArrayList<>();

  @Option(names = "--top", paramLabel = "N", description = "List the N longest (default 20).")
  int top = 20;

  @Option(
      names = "--slower-than",
      paramLabel = "TIME",
      converter = ThresholdConverter.class,
      description = "Take only calls this long; by default, those that the timeline kept.")
  long threshold;

  @Option(
      names = "--name",
      paramLabel = "TEXT",
      description = "Take only calls whose name contains this.")
  String name = "";

  @Mixin OutputOptions output = new OutputOptions();

  SlowCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    if (top < 1 || top > MOST_CALLS) {
      throw new ParameterException(
          output.command(), "--top takes a number from 1 to " + MOST_CALLS);
    }
    List.of(Notices.OF_THRESHOLD, Notices.OF_OLDER_DUMPS, Notices.OF_TICKS).forEach(streams::omit);
    TimelineSource source =
        TimelineFinder.find(inputs.stream().map(File::getPath).toList(), streams);
    output.check(source.files());
    SlowCall.Found found = find(source, streams);
    for (TimelineSource dump : source.older()) {
      found = found.plus(find(dump, repeated -> {}), top);
    }
    SlowCall.Found all = found;
    streams.write(output.file, out -> SlowCallReport.write(all, out));
  }

  private SlowCall.Found find(TimelineSource source, Notices notices) {
    for (InputFile file : source.files()) {
      if (!Files.isRegularFile(file.path())) {
        throw new BadInputException(file + ": it is read twice, so it must be a file");
      }
    }
    HeapBudget budget = HeapBudget.forThisHeap();
    SlowCallFinder finder;
    try (TimelineTally tally = new TimelineTally(budget, false)) {
      source.read(tally, budget, notices, streams.progressOver(source.files()));
      finder = new SlowCallFinder(tally.finish(1), threshold, top);
    }
    finder.takeOnly(name);
    source.read(
        finder, HeapBudget.forThisHeap(), repeated -> {}, streams.progressOver(source.files()));
    return finder.finish();
  }
}
