package dev.xstats.cli.command;

import dev.xstats.cli.analyze.JobMerge;
import dev.xstats.cli.analyze.RowFilter;
import dev.xstats.cli.analyze.TaskRows;
import dev.xstats.cli.model.JobSummary;
import dev.xstats.cli.render.SummaryCsv;
import dev.xstats.cli.render.SummaryJson;
import dev.xstats.cli.render.SummaryTable;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code xstats summary}: one answer from the reports of many ranks. */
@Command(
    name = "summary",
    description =
        "Merge the JSON reports of a job's ranks: totals, and how evenly they are spread.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  xstats summary out                         every report in a folder",
      "  xstats summary --rows Net stats-%%.json     one table",
      "  xstats summary --format csv -o job.csv out for a spreadsheet"
    })
final class SummaryCommand implements Runnable {
  enum Format {
    TEXT,
    JSON,
    CSV
  }

  private final Streams streams;

  @Parameters(arity = "1..*", paramLabel = "FILE", description = ReportFiles.HELP)
  List<File> inputs = new ArrayList<>();

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default), json or csv.")
  Format format = Format.TEXT;

  @Mixin RowSelection rows = new RowSelection();
  @Mixin WindowOptions window = new WindowOptions();
  @Mixin OutputOptions output = new OutputOptions();

  SummaryCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    RowFilter filter = rows.toFilter();
    JobMerge merge = new JobMerge(filter, JobMerge.budgetForThisHeap());
    ReportFiles.read(
        inputs,
        window.forRun(0, 1, output.command()),
        output,
        streams,
        report -> merge.add(TaskRows.addedTo(report)));
    filter.checkNames(streams);
    JobSummary job = merge.finish(streams);
    streams.write(
        output.file,
        switch (format) {
          case TEXT -> out -> SummaryTable.write(job, out);
          case JSON -> out -> SummaryJson.write(job, out);
          case CSV -> out -> SummaryCsv.write(job, out);
        });
  }
}
