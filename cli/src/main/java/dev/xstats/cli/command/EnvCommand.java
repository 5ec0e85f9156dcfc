package dev.xstats.cli.command;

import dev.xstats.cli.analyze.EnvironmentMerge;
import dev.xstats.cli.model.EnvironmentLine;
import dev.xstats.cli.model.TimeWindow;
import dev.xstats.cli.render.EnvironmentTable;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code xstats env}: which ranks ran with other settings than the rest. */
@Command(
    name = "env",
    description = "List the settings in the JSON reports of a job, and star those that differ.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  xstats env out                     every setting",
      "  xstats env out | grep '^Task \\*'   the differences"
    })
final class EnvCommand implements Runnable {
  private final Streams streams;

  @Parameters(arity = "1..*", paramLabel = "FILE", description = ReportFiles.HELP)
  List<File> inputs = new ArrayList<>();

  @Mixin OutputOptions output = new OutputOptions();

  EnvCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    EnvironmentMerge merge = new EnvironmentMerge();
    ReportFiles.read(inputs, TimeWindow.ALL, output, streams, merge::add);
    List<EnvironmentLine> lines = merge.finish(streams);
    streams.write(output.file, out -> EnvironmentTable.write(lines, out));
  }
}
