package dev.xstats.lifecycle;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.config.Job;
import dev.xstats.event.Tracer;
import dev.xstats.host.Clock;
import dev.xstats.host.Failures;
import dev.xstats.host.ThisProcess;
import dev.xstats.metrics.Metrics;
import dev.xstats.metrics.Sample;
import dev.xstats.model.Origin;
import dev.xstats.model.RunState;
import dev.xstats.model.Statistics;
import dev.xstats.model.TaskReading;
import dev.xstats.output.Banner;
import dev.xstats.output.JsonReport;
import dev.xstats.output.LineShapes;
import dev.xstats.output.PrometheusText;
import dev.xstats.output.Report;
import dev.xstats.output.SummaryText;
import dev.xstats.profile.OpenCalls;
import dev.xstats.stats.TableRegistry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers what a report holds. */
final class Reports {
  /** Why a report is taken, which decides the lines round its summary. */
  enum Occasion {
    DUMP,
    RESET,
    OWN_FILE,
    END
  }

  /** Those that are running. Each gives no reading if it has just stopped. */
  final Collection<Supplier<Optional<TaskReading>>> taskProfilers = new CopyOnWriteArrayList<>();

  private final Job job;
  private final List<Long> buckets;
  private final TableRegistry tables;
  private final Tracer tracer;
  private final LineShapes shapes;
  private final ReportedSettings environment;

  @GuardedBy("this")
  private @Nullable Origin origin;

  @GuardedBy("this")
  private @Nullable Metrics metrics;

  Reports(
      Job job,
      List<Long> buckets,
      TableRegistry tables,
      Tracer tracer,
      LineShapes shapes,
      ReportedSettings environment) {
    this.job = job;
    this.buckets = buckets;
    this.tables = tables;
    this.tracer = tracer;
    this.shapes = shapes;
    this.environment = environment;
  }

  /** Finding it reads files, so a run that writes no report never does. */
  synchronized Origin origin() {
    if (origin == null) {
      origin = ThisProcess.origin(job.rank(), job.size());
    }
    return origin;
  }

  /** The rows as time series. A run with no bridge and no file of metrics never asks. */
  synchronized Metrics metrics() {
    if (metrics == null) {
      metrics = new Metrics(tables, buckets, Clock::nanos);
    }
    return metrics;
  }

  /** Starts a report, which reads the tables when a format first needs them, or now to reset. */
  Taken take(Occasion occasion, List<String> callbackLines) {
    RunState state = state(callbackLines, null);
    return new Taken(occasion, state, occasion == Occasion.RESET ? tables.read(true) : null, null);
  }

  /** Starts a report of a recording's own period or, if that is null, of the present one. */
  Taken take(Occasion occasion, List<String> callbackLines, @Nullable OwnPeriod period) {
    return period == null
        ? take(occasion, callbackLines)
        : new Taken(occasion, state(callbackLines, period), tables.read(period.rows()), null);
  }

  /** A report with no tables, for the start, when the program's gauges cannot be asked yet. */
  Taken beforeAnyReading(@Nullable OwnPeriod period) {
    Statistics none = new Statistics(0, List.of(), List.of());
    return new Taken(Occasion.DUMP, state(List.of(), period), none, List.of());
  }

  private RunState state(List<String> callbackLines, @Nullable OwnPeriod own) {
    long now = Clock.nanos();
    return new RunState(
        System.currentTimeMillis(),
        shapes.sinceStart(now),
        shapes.sinceStart(now)
            - shapes.sinceStart(own == null ? tables.resetNanos() : own.startNanos()),
        (own == null ? tables.mask() : own.settings().statsMask()).toString(),
        tracer.mask().toString(),
        tracer.pipeline().dropped() - (own == null ? 0 : own.dropped()),
        Failures.lostEvents() - (own == null ? 0 : own.lost()),
        own == null ? environment.all() : environment.after(own.settings().shown()),
        callbackLines,
        readTaskProfilers(),
        OpenCalls.list());
  }

  /**
   * What ends one period after another, from {@code first} on, and gives each as a line of JSON.
   */
  Function<Boolean, String> linesFrom(OwnPeriod first) {
    AtomicReference<OwnPeriod> current = new AtomicReference<>(first);
    return isFinal -> {
      OwnPeriod own = Objects.requireNonNull(current.get());
      RunState whole = state(List.of(), own);
      Statistics rows = tables.readAndRestart(own.rows());
      current.set(
          new OwnPeriod(
              own.settings(),
              own.rows(),
              own.startNanos() + whole.periodNanos(),
              own.dropped() + whole.droppedEvents(),
              own.lost() + whole.lostEvents()));
      // The settings would fill each line, and task profilers have periods of their own.
      RunState state =
          new RunState(
              whole.epochMillis(),
              whole.runNanos(),
              whole.periodNanos(),
              whole.statsMask(),
              whole.traceMask(),
              whole.droppedEvents(),
              whole.lostEvents(),
              List.of(),
              List.of(),
              List.of(),
              whole.openCalls());
      return JsonReport.onOneLine(JsonReport.of(origin(), state, rows, isFinal));
    };
  }

  private List<TaskReading> readTaskProfilers() {
    List<TaskReading> readings = new ArrayList<>();
    for (Supplier<Optional<TaskReading>> profiler : taskProfilers) {
      profiler.get().ifPresent(readings::add);
    }
    return readings;
  }

  /** A line for each kind of loss that there has been. */
  String lossLines(long dropped, long lost) {
    return (dropped == 0 ? "" : shapes.plain("Total trace events dropped: " + dropped))
        + (lost == 0 ? "" : shapes.plain("Total events lost by probes: " + lost));
  }

  /** One reading of the tables. */
  final class Taken implements Report {
    private final Occasion occasion;
    private final RunState state;
    private @Nullable Statistics statistics;
    private @Nullable List<Sample> samples;

    private Taken(
        Occasion occasion,
        RunState state,
        @Nullable Statistics statistics,
        @Nullable List<Sample> samples) {
      this.occasion = occasion;
      this.state = state;
      this.statistics = statistics;
      this.samples = samples;
    }

    private Statistics statistics() {
      if (statistics == null) {
        statistics = tables.read(false);
      }
      return statistics;
    }

    boolean hasEverBeenOn() {
      return statistics().hasEverBeenOn() || !state.taskProfilers().isEmpty();
    }

    @Override
    public String asText() {
      String summary =
          lossLines(state.droppedEvents(), state.lostEvents())
              + SummaryText.ofOpenCalls(shapes, state.openCalls())
              + SummaryText.of(shapes, statistics(), state.notes(), state.taskProfilers());
      return switch (occasion) {
        case OWN_FILE -> summary;
        case DUMP -> heading() + summary;
        case END -> Banner.end(shapes) + heading() + summary;
        case RESET ->
            heading() + summary + shapes.event('U', "Stats have been RESET at client request.");
      };
    }

    private String heading() {
      return shapes.event('U', "Generating statistical summary");
    }

    @Override
    public String asJson(boolean isFinal) {
      return JsonReport.of(origin(), state, statistics(), isFinal);
    }

    @Override
    public String asMetrics(String fileName, boolean isFinal) {
      if (samples == null) {
        samples = metrics().samples();
      }
      return PrometheusText.of(origin(), fileName, samples, isFinal);
    }
  }
}
