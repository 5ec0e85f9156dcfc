package dev.xstats.lifecycle;

import dev.xstats.config.Settings;
import dev.xstats.format.Banner;
import dev.xstats.format.LineShapes;
import dev.xstats.format.SummaryText;
import dev.xstats.model.Statistics;
import dev.xstats.output.Destinations;
import dev.xstats.output.ReportOutput;
import dev.xstats.stats.TableRegistry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Writes the text reports. Callbacks are the program's code, so they run before the lock is taken;
 * reading and writing happen under it, so reports reach a file in the order they were read.
 */
public final class Reporter {
  private final Settings settings;
  private final TableRegistry tables;
  private final LineShapes shapes;
  private final Destinations destinations;
  private final DumpCallbacks callbacks = new DumpCallbacks();
  private final ReportOutput output = new ReportOutput();
  private boolean opened;
  private boolean finished;

  Reporter(Settings settings, TableRegistry tables, LineShapes shapes) {
    this.settings = settings;
    this.tables = tables;
    this.shapes = shapes;
    this.destinations = new Destinations(settings.job());
  }

  /** The program's dump callbacks. */
  public DumpCallbacks callbacks() {
    return callbacks;
  }

  /** Whether the settings give this rank anywhere to write. */
  boolean hasOutput() {
    return settings.writesStats() && !settings.statsFiles().isEmpty();
  }

  /** Opens the files and writes the banner, once. */
  synchronized void open() {
    if (!opened && hasOutput()) {
      opened = true;
      for (String name : settings.statsFiles()) {
        output.open(destinations, "XSTATS_STATSFILE", name);
      }
      output.write(
          Banner.start(shapes, settings.job(), Map.of("STATSMASK", tables.mask().spelledOut())));
    }
  }

  /** Writes a report to the statistics files or, if none is set and a row was on, to stderr. */
  public void dump(boolean reset) {
    List<String> callbackLines = settings.writesStats() ? callbacks.lines() : List.of();
    synchronized (this) {
      open();
      Statistics statistics = tables.read(reset);
      if (hasOutput()) {
        output.write(report(statistics, callbackLines, reset));
      } else if (settings.writesStats() && statistics.hasEverBeenOn()) {
        ReportOutput.writeToStderr(report(statistics, callbackLines, reset));
      }
    }
  }

  /** Writes the summary alone to a file. */
  public void dump(Path path) {
    List<String> callbackLines = callbacks.lines();
    synchronized (this) {
      open();
      ReportOutput.writeOnce(
          destinations, path, SummaryText.of(shapes, tables.read(false), callbackLines));
    }
  }

  /** Writes a periodic report, unless the last report has been written meanwhile. */
  void dumpPeriodically() {
    List<String> callbackLines = callbacks.lines();
    synchronized (this) {
      if (!finished) {
        output.write(report(tables.read(false), callbackLines, false));
      }
    }
  }

  /** Writes the last report and closes the files. A second caller waits for the first. */
  void finish(Function<DumpCallbacks, List<String>> runCallbacks) {
    if (!hasOutput() || isFinished()) {
      return;
    }
    List<String> callbackLines = runCallbacks.apply(callbacks);
    synchronized (this) {
      if (!finished) {
        open();
        finished = true;
        output.write(Banner.end(shapes) + report(tables.read(false), callbackLines, false));
        destinations.closeAll();
      }
    }
  }

  private synchronized boolean isFinished() {
    return finished;
  }

  private String report(Statistics statistics, List<String> callbackLines, boolean reset) {
    return shapes.event('U', "Generating statistical summary")
        + SummaryText.of(shapes, statistics, callbackLines)
        + (reset ? shapes.event('U', "Stats have been RESET at client request.") : "");
  }
}
