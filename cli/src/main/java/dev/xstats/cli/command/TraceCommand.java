package dev.xstats.cli.command;

import dev.xstats.cli.analyze.RowBudget;
import dev.xstats.cli.analyze.TraceSummary;
import dev.xstats.cli.model.TraceSection;
import dev.xstats.cli.read.InputFile;
import dev.xstats.cli.read.Inputs;
import dev.xstats.cli.read.TraceReader;
import dev.xstats.cli.render.TraceTable;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code xstats trace}: which lines of a program caused its traffic. */
@Command(
    name = "trace",
    description = "Sum the events of XStats or GASNet trace files by source line.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  xstats trace trace-%%.txt                  ranks 0, 1, ... of one run",
      "  xstats trace -sort TOTAL -report PUT out  the lines that sent most, first",
      "  xstats trace -t -p trace.txt.gz           by thread and by peer",
      "  xstats trace --rows out                   every row",
      "  xstats trace --rows=RETRY,LOCK_WAIT out   two rows"
    })
final class TraceCommand implements Runnable {
  private final Streams streams;

  @Spec @Nullable CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "A trace (.gz too), a folder of traces, or a name with %% for the rank.")
  List<File> inputs = new ArrayList<>();

  @Option(
      names = {"-o", "--o"},
      paramLabel = "FILE",
      description = "Write the report to FILE; - is stdout.")
  @Nullable Path output;

  @Mixin TraceOptions options = new TraceOptions();

  @Option(
      names = {"-d", "--d"},
      description = "Say on stderr what was read from each file.")
  boolean debug;

  @Option(
      names = {"-h", "-?", "-help", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  TraceCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    CommandLine command = Objects.requireNonNull(spec).commandLine();
    TraceSummary summary =
        new TraceSummary(options.toQuery(command, streams), RowBudget.forThisHeap());
    TraceReader reader = new TraceReader(streams);
    List<InputFile> files =
        Inputs.expand(inputs.stream().map(File::getPath).toList(), reader, streams);
    OutputFiles.check(output, files, command);
    LongConsumer progress = streams.progressOver(files);
    for (InputFile file : files) {
      long lines = reader.read(file, summary, progress);
      if (debug) {
        streams.say(file + ": read " + lines + " lines");
      }
    }
    List<TraceSection> sections = summary.sections(streams);
    if (summary.lacksRows()) {
      streams.add("the input has no row events to show");
    } else if (summary.hidesAllRows()) {
      streams.add("the input has no gets, puts or barriers; --rows shows the rows that it has");
    }
    // As in gasnet_trace, -o makes no folder and never compresses.
    streams.write(
        output,
        Files::newOutputStream,
        out -> new TraceTable(out, options.fullFileNames()).write(sections));
  }
}
