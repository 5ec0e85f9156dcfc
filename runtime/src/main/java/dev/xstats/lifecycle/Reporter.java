package dev.xstats.lifecycle;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.config.Letters;
import dev.xstats.config.Mask;
import dev.xstats.config.Settings;
import dev.xstats.event.AttachedSink;
import dev.xstats.event.Tracer;
import dev.xstats.host.Failures;
import dev.xstats.lifecycle.Reports.Occasion;
import dev.xstats.metrics.Metrics;
import dev.xstats.model.SettingValue;
import dev.xstats.model.TaskReading;
import dev.xstats.output.Banner;
import dev.xstats.output.LineShapes;
import dev.xstats.output.Outputs;
import dev.xstats.output.Report;
import dev.xstats.stats.TableRegistry;
import dev.xstats.text.Messages;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes all the text that is not a trace event. Callbacks and sinks are the program's code, so
 * they run, or are waited for, before the lock is taken; reading and writing happen under it, so
 * reports reach a file in the order they were read.
 */
public final class Reporter {
  private final Settings settings;
  private final TableRegistry tables;
  private final Tracer tracer;
  private final LineShapes shapes;

  /** Those of each recording, oldest first. Changed under this object's lock. */
  private final List<ReportFiles> files = new CopyOnWriteArrayList<>();

  /** For stderr and single dumps while no recording has files. */
  @GuardedBy("this")
  private final Outputs ownOutputs;

  private final DumpCallbacks callbacks = new DumpCallbacks();
  private final ReportedSettings environment;
  private final Reports reports;
  private volatile boolean finished;

  Reporter(Settings settings, TableRegistry tables, Tracer tracer, LineShapes shapes) {
    this.settings = settings;
    this.tables = tables;
    this.tracer = tracer;
    this.shapes = shapes;
    this.ownOutputs = new Outputs(settings.job());
    this.environment = new ReportedSettings(settings.shown());
    this.reports =
        new Reports(settings.job(), settings.buckets(), tables, tracer, shapes, environment);
  }

  /** The program's dump callbacks. */
  public DumpCallbacks callbacks() {
    return callbacks;
  }

  /** The rows as time series. */
  public Metrics metrics() {
    return reports.metrics();
  }

  /** Whether a variable or a property gave the statistics mask. */
  public boolean wasGivenAMask() {
    return settings.gives("STATSMASK");
  }

  /** Where a task profiler puts itself while it runs, to be read for each report. */
  public Collection<Supplier<Optional<TaskReading>>> taskProfilers() {
    return reports.taskProfilers;
  }

  /** Whether the last reports have been written, at exit or on request. */
  boolean isFinished() {
    return finished;
  }

  boolean hasFiles() {
    return !files.isEmpty();
  }

  /**
   * Opens a recording's files, and returns the sinks of its trace.
   *
   * @param periods starts a period, for a file that has a line for each
   */
  synchronized List<AttachedSink> open(ReportFiles opened, Supplier<OwnPeriod> periods) {
    Banner banner = new Banner(shapes, reports.origin());
    Map<String, String> shown = new LinkedHashMap<>();
    Mask statsMask = opened.period == null ? tables.mask() : opened.settings.statsMask();
    shown.put("STATSMASK", statsMask.spelledOut());
    String statsBanner = banner.start(shown);
    Mask traceMask =
        opened
            .settings
            .trace()
            .mask()
            .filter(own -> opened.period != null)
            .orElse(tracer.maskWithASink());
    shown.put("TRACEMASK", traceMask.spelledOut());
    shown.put("TRACEFLUSH", settings.trace().flushesEachEvent() ? "1" : "0");
    shown.put("TRACELOCAL", settings.trace().tracesLocal() ? "1" : "0");
    if (opened.settings.trace().thresholds().keepNanos() > 0) {
      shown.put("SLOWERTHAN", opened.settings.given("SLOWERTHAN").orElse(""));
    }
    List<AttachedSink> sinks =
        opened.outputs.openTraces(opened.settings.trace().files(), shapes, banner.start(shown));
    opened.outputs.openStats(
        opened.settings.statsFiles(), statsBanner, reports.beforeAnyReading(opened.period));
    if (opened.settings.statsFiles().stream().anyMatch(Outputs::namesLines)) {
      opened.outputs.takeLinesFrom(reports.linesFrom(periods.get()));
    }
    files.add(opened);
    return sinks;
  }

  /** Closes a recording's files as they are, and writes to them no more. */
  synchronized void close(ReportFiles closed) {
    closed.isFinished = true;
    files.remove(closed);
    closed.outputs.close();
  }

  /** Begins the statistics files, which shows at once whether they can be written. */
  synchronized void writeBanners() {
    files.forEach(each -> each.outputs.writeBanners());
    printEnvironment();
  }

  /** The oldest recording's outputs, which know if stderr or a file is in use already. */
  @GuardedBy("this")
  private Outputs mainOutputs() {
    return files.isEmpty() ? ownOutputs : files.get(0).outputs;
  }

  /** Notes one of the program's settings. */
  public void reportSetting(String name, @Nullable Object value) {
    environment.report(name, value);
    printEnvironment();
  }

  private void printEnvironment() {
    if (settings.printsEnvironment()) {
      synchronized (this) {
        StringBuilder lines = new StringBuilder();
        for (SettingValue setting : environment.takeUnprinted()) {
          lines.append(shapes.plain(Banner.setting(setting)));
        }
        mainOutputs().writeToStderr(lines.toString());
      }
    }
  }

  /** Writes a report to the files or, if none is set and a row was on, to stderr. */
  void dump(boolean reset) {
    List<String> callbackLines = prepare();
    synchronized (this) {
      Reports.Taken report = reports.take(reset ? Occasion.RESET : Occasion.DUMP, callbackLines);
      if (hasFiles()) {
        for (ReportFiles each : files) {
          OwnPeriod own = each.period;
          each.outputs.writeReport(
              own == null ? report : reports.take(Occasion.DUMP, callbackLines, own));
        }
      } else if (report.hasEverBeenOn()) {
        publish(report.asText());
      }
    }
  }

  /** Writes the summary alone, or the format that its name picks, to a file. */
  public void dump(Path path) {
    List<String> callbackLines = prepare();
    synchronized (this) {
      mainOutputs().writeOnce(path, reports.take(Occasion.OWN_FILE, callbackLines));
    }
  }

  /** What {@link #dump(Path)} would write, for a caller that picks the format and delivers it. */
  public String render(Function<Report, String> format) {
    List<String> callbackLines = prepare();
    synchronized (this) {
      return format.apply(reports.take(Occasion.OWN_FILE, callbackLines));
    }
  }

  /** Writes a client's message where a report would go. */
  public void statsMessage(char category, String message) {
    tracer.flush();
    synchronized (this) {
      publish(shapes.statsMessage(Letters.normalize(category), Messages.truncate(message)));
    }
  }

  /** Notes in the trace, after all that came before, that a mask has been set. */
  void noteMask(String setting, Mask mask) {
    for (ReportFiles each : files) {
      if (!each.settings.trace().files().isEmpty()) {
        tracer.flush();
        synchronized (this) {
          if (!each.isFinished) {
            each.outputs.writeToTrace(
                shapes.event('I', "Setting XSTATS_" + setting + " to: " + mask.spelledOut()));
          }
        }
      }
    }
  }

  /** Writes a periodic report, unless the last report has been written meanwhile. */
  void dumpPeriodically(ReportFiles to) {
    List<String> callbackLines = prepare();
    synchronized (this) {
      if (!to.isFinished) {
        to.outputs.writeReport(reports.take(Occasion.DUMP, callbackLines, to.period));
      }
    }
  }

  /** Writes the last report of one recording, and closes its files. */
  void finish(ReportFiles ended) {
    finish(ended, prepare());
  }

  private synchronized void finish(ReportFiles ended, List<String> callbackLines) {
    if (!ended.isFinished) {
      ended.isFinished = true;
      try {
        ended.outputs.end(reports.take(Occasion.END, callbackLines, ended.period));
      } catch (Throwable failure) {
        // A later call, or the exit hook, tries again.
        ended.isFinished = false;
        throw failure;
      }
    }
  }

  /**
   * Writes the last report of every recording. A second caller waits for the first.
   *
   * @param prepare runs the callbacks, and then drains the trace
   */
  void finishAll(Function<DumpCallbacks, List<String>> prepare) {
    List<String> callbackLines = finished ? List.of() : prepare.apply(callbacks);
    synchronized (this) {
      if (!finished && !hasFiles()) {
        ownOutputs.writeToStderr(
            reports.lossLines(tracer.pipeline().dropped(), Failures.lostEvents()));
      }
      files.forEach(each -> finish(each, callbackLines));
      finished = true;
    }
  }

  /** Runs the program's code that a report needs, and returns the lines of its dump callbacks. */
  private List<String> prepare() {
    List<String> callbackLines = callbacks.lines();
    tables.askGauges();
    tracer.flush();
    return callbackLines;
  }

  @GuardedBy("this")
  private void publish(String text) {
    if (hasFiles()) {
      files.forEach(each -> each.outputs.writeText(text));
    } else if (!settings.isFilteredOut()) {
      ownOutputs.writeToStderr(text);
    }
  }
}
