package dev.xstats.cli.command;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.RunFindings;
import dev.xstats.cli.read.InputFile;
import dev.xstats.cli.read.RunFiles;
import dev.xstats.cli.render.Page;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** {@code xstats report}: one page for a run. */
@Command(
    name = "report",
    description = "Make one offline HTML page from whatever a run left in a folder.",
    sortOptions = false,
    customSynopsis = "xstats report DIR... -o FILE",
    footerHeading = "%nExamples:%n",
    footer = {
      "  xstats report out -o report.html                 all that is in a folder",
      "  xstats report s-%%.json t-%%.pftrace -o run.html   only these files"
    })
final class ReportCommand implements Runnable {
  private final Streams streams;

  @Parameters(
      arity = "1..*",
      paramLabel = "DIR",
      description =
          "A folder of JSON reports, traces, profiles and timelines; or such a file (.gz too),"
              + " or a name with %% for the rank.")
  List<File> inputs = new ArrayList<>();

  @Mixin OutputOptions output = new OutputOptions();

  ReportCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    if (output.file == null) {
      throw new ParameterException(
          output.command(), "say where the page goes, as in -o report.html");
    }
    List<String> names = inputs.stream().map(File::getPath).toList();
    writePage(names, String.join(" ", names), output.file, output::check, streams);
  }

  /**
   * Reads a run's files, and writes their page.
   *
   * @param check sees the files before any is read
   */
  static RunFindings writePage(
      List<String> names,
      String title,
      Path page,
      Consumer<List<InputFile>> check,
      Streams streams) {
    LenientReader lenientReader = new LenientReader(streams);
    RunFiles files = RunFiles.find(names, lenientReader::leaveOut);
    check.accept(files.all());
    RunFindings findings = new RunAnalysis(files, lenientReader, streams).read(title);
    if (findings.filesRead().isEmpty()) {
      throw new BadInputException(
          findings.source()
              + ": no JSON report, trace, profile or timeline that can be read;"
              + " a run writes a JSON report if its XSTATS_STATSFILE ends in .json");
    }
    streams.write(page, out -> Page.write(findings, out));
    return findings;
  }
}
