package dev.xstats.cli.command;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.RunFindings;
import dev.xstats.cli.read.InputFile;
import dev.xstats.cli.read.RunFiles;
import dev.xstats.cli.render.Page;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** {@code xstats report}: one page for a run. */
@Command(
    name = "report",
    description = "Make one offline HTML page from whatever a run left in a folder.",
    sortOptions = false,
    customSynopsis = "xstats report [--against OLD] DIR... -o FILE",
    footerHeading = "%nExamples:%n",
    footer = {
      "  xstats report out -o report.html                 all that is in a folder",
      "  xstats report s-%%.json t-%%.pftrace -o run.html   only these files",
      "  xstats report --against old new -o report.html   with what changed"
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

  @Option(
      names = "--against",
      paramLabel = "OLD",
      description = "An earlier run, to compare rows and profiles with.")
  @Nullable File against;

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
    RunFindings old =
        against == null
            ? null
            : read(List.of(against.getPath()), against.getPath(), false, output::check, streams);
    RunFindings run = read(names, String.join(" ", names), true, output::check, streams);
    streams.write(output.file, out -> Page.write(run, old, out));
  }

  /**
   * Reads a run's files for a page.
   *
   * @param check sees the files before any is read
   */
  static RunFindings read(
      List<String> names,
      String title,
      boolean isWhole,
      Consumer<List<InputFile>> check,
      Streams streams) {
    LenientReader lenientReader = new LenientReader(streams);
    RunFiles files = RunFiles.find(names, lenientReader::leaveOut);
    check.accept(files.all());
    RunFindings findings = new RunAnalysis(files, lenientReader, streams).read(title, isWhole);
    if (findings.filesRead().isEmpty()) {
      throw new BadInputException(
          findings.source()
              + (isWhole
                  ? ": no JSON report, trace, profile or timeline that can be read;"
                  : ": no JSON report or profile to compare with;")
              + " a run writes a JSON report if its XSTATS_STATSFILE ends in .json");
    }

    return findings;
  }
}
