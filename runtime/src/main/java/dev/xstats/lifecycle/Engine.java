package dev.xstats.lifecycle;

import dev.xstats.config.Letters;
import dev.xstats.config.Mask;
import dev.xstats.config.ProfileSettings;
import dev.xstats.config.Settings;
import dev.xstats.config.TimelineSettings;
import dev.xstats.event.Outlet;
import dev.xstats.event.Sink;
import dev.xstats.event.TimelineProbes;
import dev.xstats.event.Tracer;
import dev.xstats.host.Clock;
import dev.xstats.host.Daemons;
import dev.xstats.host.GlobalGates;
import dev.xstats.output.LineShapes;
import dev.xstats.profile.JvmMeters;
import dev.xstats.stats.TableRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One copy of the runtime: its tables, trace and reports, and the threads that it may start. */
public final class Engine {
  private static final Duration CALLBACK_LIMIT_AT_EXIT = Duration.ofSeconds(2);
  private static final Duration DRAIN_LIMIT_AT_EXIT = Duration.ofSeconds(3);

  /** A pipe that nobody reads must not keep the JVM from ending. */
  private static final Duration EXIT_LIMIT = Duration.ofSeconds(10);

  /** Longer, as a profile can be many large files. */
  private static final Duration PROFILE_LIMIT_AT_EXIT = Duration.ofSeconds(60);

  private static final Duration THREAD_END_LIMIT = Duration.ofMillis(100);

  private final Settings settings;
  private final TableRegistry tables;
  private final Tracer tracer;
  private final LineShapes shapes;
  private final Reporter reporter;
  private final Cleanups cleanups = new Cleanups();

  private volatile @Nullable ProfileRun profile;
  private volatile @Nullable TimelineReporter timeline;
  private volatile Mask profileMask;

  /** Makes an engine, which touches nothing outside itself until {@link #start}. */
  public Engine(Settings settings) {
    this.settings = settings;
    profileMask = settings.profile().mask();
    tables = new TableRegistry(settings.statsMask());
    tracer = new Tracer(settings.trace(), GlobalGates.TRACE, GlobalGates.CALLER_LINES);
    shapes = new LineShapes(settings.job().rank(), Clock.nanos());
    reporter = new Reporter(settings, tables, tracer, shapes);
  }

  /** The settings that it was made with. */
  public Settings settings() {
    return settings;
  }

  /** The loaded tables. */
  public TableRegistry tables() {
    return tables;
  }

  /** The trace's mask and sinks. */
  public Tracer tracer() {
    return tracer;
  }

  /** The line shapes of this rank. */
  public LineShapes shapes() {
    return shapes;
  }

  /** The writer of reports. */
  public Reporter reporter() {
    return reporter;
  }

  /** Opens the files, and starts the hook and the threads, as far as the settings ask for them. */
  public void start() {
    applyToStatsMessages(settings.statsMask());
    Optional<TimelineSettings> wanted = settings.trace().timeline();
    if (wanted.isPresent()) {
      timeline = TimelineReporter.start(wanted.get(), settings.job(), tracer).orElse(null);
    }
    startProfiler(timeline);
    if (settings.hasFiles()) {
      reporter.open();
      addExitHook();
      if (!settings.statsPeriod().isZero()) {
        cleanups.add(
            Ticker.start(settings.statsPeriod(), reporter::dumpPeriodically, THREAD_END_LIMIT));
      }
    }
  }

  private void startProfiler(@Nullable TimelineReporter spans) {
    ProfileSettings wanted = settings.profile();
    if (wanted.folder().isPresent() || spans != null) {
      TimelineProbes probes = spans == null ? null : spans.probes();
      profile = ProfileRun.start(wanted, settings.job(), JvmMeters::new, probes).orElse(null);
      addExitHook();
    }
  }

  /** Switches the statistics. */
  public void setStatsMask(Mask mask) {
    synchronized (this) {
      tables.setMask(mask);
      applyToStatsMessages(mask);
    }
    reporter.noteMask("STATSMASK", mask);
  }

  private void applyToStatsMessages(Mask mask) {
    GlobalGates.STATS.setLetters(
        mask.letters() | (settings.hasFiles() ? Letters.UNMASKED : Letters.NONE));
  }

  /** Switches the trace. */
  public void setTraceMask(Mask mask) {
    tracer.setMask(mask);
    reporter.noteMask("TRACEMASK", mask);
  }

  /** The profile mask. */
  public Mask profileMask() {
    return profileMask;
  }

  /** Switches the regions, if this run takes a profile or a timeline. */
  public synchronized void setProfileMask(Mask mask) {
    profileMask = mask;
    withProfile(taken -> taken.setMask(mask));
  }

  /** Writes a report, and the profile and the timeline if this run takes them. */
  public void dump(boolean reset) {
    withTimeline(TimelineReporter::dump);
    withProfile(ProfileRun::dump);
    reporter.dump(reset);
  }

  private void withProfile(Consumer<ProfileRun> action) {
    ProfileRun taken = profile;
    if (taken != null) {
      action.accept(taken);
    }
  }

  private void withTimeline(Consumer<TimelineReporter> action) {
    TimelineReporter taken = timeline;
    if (taken != null) {
      action.accept(taken);
    }
  }

  /** Adds a sink, and returns what removes it. */
  public Runnable addSink(Sink sink) {
    Outlet outlet = new Outlet(sink);
    AtomicBoolean present = new AtomicBoolean(true);
    addExitHook();
    tracer.addSinks(List.of(outlet));
    return () -> {
      if (present.getAndSet(false)) {
        tracer.removeSink(outlet);
      }
    };
  }

  private void addExitHook() {
    if (settings.exitHook()) {
      // If it is too late, the program's own hook is using us. It calls dump() if it wants a
      // report.
      cleanups.addExitHook(this::exit, tracer.pipeline()::flushEachEvent);
    }
  }

  private void exit() {
    // No warning if time runs out: stderr may be the very stream that is stuck.
    Daemons.runWithin(EXIT_LIMIT, "xstats-last-report", () -> reporter.finish(this::prepareExit));
    withTimeline(taken -> Daemons.runWithin(taken.limitAtExit(), "xstats-timeline", taken::finish));
    withProfile(taken -> Daemons.runWithin(PROFILE_LIMIT_AT_EXIT, "xstats-profile", taken::finish));
  }

  private List<String> prepareExit(DumpCallbacks callbacks) {
    List<String> lines =
        settings.hasFiles() ? callbacks.linesWithin(CALLBACK_LIMIT_AT_EXIT) : List.of();
    if (settings.hasFiles()) {
      tables.askGaugesWithin(CALLBACK_LIMIT_AT_EXIT);
    }
    // The program's own hooks may go on tracing, and nobody would drain after them.
    tracer.pipeline().flushEachEvent();
    tracer.pipeline().outflow().flushWithin(DRAIN_LIMIT_AT_EXIT);
    return lines;
  }

  private List<String> prepareShutdown(DumpCallbacks callbacks) {
    List<String> lines = settings.hasFiles() ? callbacks.lines() : List.of();
    if (settings.hasFiles()) {
      tables.askGauges();
    }
    tracer.stop();
    tracer.flush();
    return lines;
  }

  /** Has {@link #shutdown} run {@code cleanup}, or runs it now if that is past. */
  public void atShutdown(Runnable cleanup) {
    cleanups.add(cleanup);
  }

  /** Writes the last report, then removes the hook and ends the threads. */
  public void shutdown() {
    // The hook stays until the report is out, so an exit that races this call waits for it.
    reporter.finish(this::prepareShutdown);
    withTimeline(TimelineReporter::finish);
    withProfile(ProfileRun::finish);
    tables.releaseEndedThreads();
    tracer.stop();
    tracer.pipeline().outflow().stop(THREAD_END_LIMIT);
    cleanups.run();
  }
}
