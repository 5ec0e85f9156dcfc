package dev.xstats.cli.command;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.RankReport;
import dev.xstats.cli.model.TimeWindow;
import dev.xstats.cli.read.InputFile;
import dev.xstats.cli.read.Inputs;
import dev.xstats.cli.read.PeriodLines;
import dev.xstats.cli.read.ProcessReports;
import dev.xstats.cli.read.ReportReader;
import java.io.File;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Reads the JSON reports that a command's arguments name, one at a time. */
final class ReportFiles {
  static final String HELP =
      "A JSON report or .jsonl file (.gz too), a folder of them, or a name with %% for the rank.";

  private ReportFiles() {}

  static void read(
      List<File> inputs,
      TimeWindow window,
      OutputOptions output,
      Streams streams,
      Consumer<RankReport> consumer) {
    ReportReader reader = new ReportReader();
    List<InputFile> files =
        Inputs.expand(inputs.stream().map(File::getPath).toList(), reader, streams);
    output.check(files);
    List<InputFile> lines =
        files.stream().filter(file -> PeriodLines.hasUsualName(file.toString())).toList();
    if (lines.size() == files.size() || !window.equals(TimeWindow.ALL)) {
      if (lines.isEmpty()) {
        throw new BadInputException(
            files.get(0)
                + ": --since and --until need a file of periods; a run writes one if its XSTATS_STATSFILE ends in .jsonl");
      }
      PeriodLines.read(lines, window, streams, streams.progressOver(lines), period -> {})
          .forEach(consumer);
      return;
    }
    // Whole reports have the same events, and instances too.
    List<InputFile> whole =
        files.stream().filter(file -> !PeriodLines.hasUsualName(file.toString())).toList();
    LongConsumer progress = streams.progressOver(whole);
    for (ProcessReports process : ProcessReports.of(whole)) {
      consumer.accept(process.read(progress));
    }
  }
}
