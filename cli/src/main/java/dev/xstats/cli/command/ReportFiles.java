package dev.xstats.cli.command;

import dev.xstats.cli.model.RankReport;
import dev.xstats.cli.read.InputFile;
import dev.xstats.cli.read.Inputs;
import dev.xstats.cli.read.ProcessReports;
import dev.xstats.cli.read.ReportReader;
import java.io.File;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Reads the JSON reports that a command's arguments name, one at a time. */
final class ReportFiles {
  static final String HELP =
      "A JSON report (.gz too), a folder of them, or a name with %% for the rank.";

  private ReportFiles() {}

  static void read(
      List<File> inputs, OutputOptions output, Streams streams, Consumer<RankReport> consumer) {
    ReportReader reader = new ReportReader();
    List<InputFile> files =
        Inputs.expand(inputs.stream().map(File::getPath).toList(), reader, streams);
    output.check(files);
    LongConsumer progress = streams.progressOver(files);
    for (ProcessReports process : ProcessReports.of(files)) {
      consumer.accept(process.read(progress));
    }
  }
}
