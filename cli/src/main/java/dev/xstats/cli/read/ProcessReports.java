package dev.xstats.cli.read;

import dev.xstats.cli.model.RankReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The JSON reports of one process: one for each copy of the runtime in it. */
public final class ProcessReports {
  private final List<InputFile> files = new ArrayList<>();
  private final List<ReportWriter> writers = new ArrayList<>();

  private @Nullable RankReport sum;

  private ProcessReports() {}

  /** A process whose periods have been added up already. */
  public static ProcessReports ofSum(RankReport report) {
    ProcessReports process = new ProcessReports();
    process.sum = report;
    return process;
  }

  /** Groups files by process. Two reports of one copy stay apart, since they must not be added. */
  public static List<ProcessReports> of(List<InputFile> files) {
    List<ProcessReports> processes = new ArrayList<>();
    Map<Long, ProcessReports> byRank = new HashMap<>();
    for (InputFile file : files) {
      ReportWriter writer = ReportWriter.of(file).orElse(null);
      ProcessReports process = writer == null ? null : byRank.get(writer.rank());
      if (writer == null || process == null || !process.takes(writer)) {
        process = new ProcessReports();
        processes.add(process);
      }
      process.files.add(file);
      if (writer != null) {
        process.writers.add(writer);
        byRank.putIfAbsent(writer.rank(), process);
      }
    }
    return processes;
  }

  private boolean takes(ReportWriter writer) {
    return writers.stream().anyMatch(writer::sharesProcessWith)
        && writers.stream().noneMatch(writer::isSameCopyAs);
  }

  public List<InputFile> files() {
    return files;
  }

  /** Reads the files as one report. */
  public RankReport read(LongConsumer progress) {
    return sum != null
        ? sum
        : files.stream()
            .map(file -> new ReportReader().read(file, progress))
            .reduce(RankReport::plus)
            .orElseThrow();
  }

  @Override
  public String toString() {
    return sum != null ? sum.file() : files.get(0).toString();
  }
}
