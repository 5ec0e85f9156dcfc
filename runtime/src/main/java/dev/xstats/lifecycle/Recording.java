package dev.xstats.lifecycle;

import dev.xstats.config.Mask;
import dev.xstats.config.Settings;
import dev.xstats.config.TimelineSettings;
import dev.xstats.event.AttachedSink;
import dev.xstats.event.Tracer;
import dev.xstats.host.Clock;
import dev.xstats.host.Daemons;
import dev.xstats.host.Failures;
import dev.xstats.host.Gate;
import dev.xstats.host.GlobalGates;
import dev.xstats.host.PeriodicTask;
import dev.xstats.model.Metric;
import dev.xstats.output.CallbackSink;
import dev.xstats.output.Claims;
import dev.xstats.profile.JvmMeters;
import dev.xstats.stats.CaptureState;
import dev.xstats.task.Clocks;
import dev.xstats.task.JvmClocks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The outputs of one stretch of a run: its files, trace sinks, periodic reports, profile and
 * timeline. It can start and stop while probes run, and takes what any recording's masks let
 * through.
 */
final class Recording {
  /** Longer than the limit of a report, as a profile can be many large files. */
  private static final Duration PROFILE_LIMIT_AT_EXIT = Duration.ofSeconds(60);

  private final Engine engine;
  private final Settings settings;

  /**
   * Whether the settings of the process started it. If not, it has masks and a period of its own.
   */
  private final boolean isOfProcess;

  /** What undoes each thing that it has switched on. */
  private final Queue<Runnable> holds = new ConcurrentLinkedQueue<>();

  private final Claims claims = new Claims();
  private final AtomicBoolean isStopped = new AtomicBoolean();

  // Each is null if the settings do not ask for it, or it could not be opened.
  private volatile @Nullable ReportFiles files;
  private volatile @Nullable TimelineReporter timeline;
  private volatile @Nullable ProfileRun profile;
  private volatile @Nullable Runnable stopPeriodic;

  private volatile List<AttachedSink> sinks = List.of();

  Recording(Engine engine, Settings settings, boolean isOfProcess) {
    this.engine = engine;
    this.settings = settings;
    this.isOfProcess = isOfProcess;
  }

  /** Opens the outputs. If it throws, {@link #close} closes those that are open. */
  void start() {
    if (isRing() && engine.recordings().stream().anyMatch(Recording::isRing)) {
      throw new IllegalStateException("another recording has a timeline in ring mode");
    }
    claims.collect(this::open);
  }

  private boolean isRing() {
    return settings.trace().timeline().filter(TimelineSettings::isRing).isPresent();
  }

  /** A part of any other recording that has it. */
  private <T> @Nullable T ofAnother(Function<Recording, @Nullable T> part) {
    for (Recording other : engine.recordings()) {
      T found = other == this ? null : part.apply(other);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private void open() {
    Optional<Mask> traceMask = settings.trace().mask().filter(given -> !isOfProcess);
    if (!isOfProcess && !settings.trace().waitsForRoom()) {
      holds.add(engine.tracer().pipeline().forbidWaiting());
    }
    if (!isOfProcess) {
      holds.add(engine.tables().hold(settings.statsMask()));
    }
    if (settings.followsCalls()) {
      followCalls(traceMask);
    }
    List<AttachedSink> attachedSinks = new ArrayList<>();
    if (settings.hasFiles()) {
      ReportFiles opened = new ReportFiles(settings, isOfProcess ? null : beginPeriod());
      files = opened;
      attachedSinks.addAll(engine.reporter().open(opened, this::beginPeriod));
    }
    startPeriodic();
    CallbackSink.Callback jfr = settings.trace().toJfr() ? engine.optionalModules().jfr() : null;
    if (jfr != null) {
      attachedSinks.add(new AttachedSink(new CallbackSink(jfr, engine.shapes())));
    }
    if (!attachedSinks.isEmpty()) {
      sinks = attachedSinks;
      engine
          .tracer()
          .addSinks(
              attachedSinks,
              new Tracer.Request(traceMask, settings.trace().thresholds().keepNanos()));
    }
  }

  private void followCalls(Optional<Mask> traceMask) {
    ProfileRun running = ofAnother(other -> other.profile);
    long tickNanos = running != null ? running.tickNanos() : settings.profile().tickNanos();
    if (settings.trace().timeline().isPresent()) {
      TimelineReporter other = ofAnother(each -> each.timeline);
      timeline = TimelineReporter.open(settings, tickNanos, engine.tracer(), other).orElse(null);
      Clocks.Cpu cpu =
          settings.profile().metrics().contains(Metric.CPU) ? new JvmClocks().cpu() : null;
      if (cpu != null) {
        withTimeline(taken -> taken.probes.readCpuBy(cpu::ofCurrentThread));
      }
      withTimeline(taken -> taken.start(traceMask));
    }
    profile =
        ProfileRun.open(
                settings.profile(), settings.job(), JvmMeters::new, timeline != null, running)
            .orElse(null);
    Mask own = settings.profile().mask();
    Mask mask = settings.gives("PROFILEMASK") ? own : engine.chosenProfileMask().orElse(own);
    withProfile(taken -> taken.start(mask, isOfProcess));
  }

  private OwnPeriod beginPeriod() {
    CaptureState rows = engine.tables().startCapture(false);
    holds.add(rows::close);
    long dropped = engine.tracer().pipeline().dropped();
    return new OwnPeriod(settings, rows, Clock.nanos(), dropped, Failures.lostEvents());
  }

  private void startPeriodic() {
    if (!settings.statsPeriod().isZero()) {
      stopPeriodic =
          PeriodicTask.start(
              "xstats-period", "a periodic report", settings.statsPeriod(), this::endPeriod);
    }
  }

  private void endPeriod() {
    ReportFiles reports = files;
    if (reports != null) {
      engine.reporter().dumpPeriodically(reports);
    }
    withProfile(
        taken -> {
          if (!taken.isFinishing()) {
            taken.dump();
          }
        });
    withTimeline(TimelineReporter::endPeriod);
  }

  boolean followsCalls() {
    return timeline != null || profile != null;
  }

  void setProfileMask(Mask mask) {
    withProfile(taken -> taken.setMask(mask));
  }

  /** Brings the timeline's and the profile's files up to date. */
  void dumpCalls() {
    withTimeline(TimelineReporter::dump);
    withProfile(ProfileRun::dump);
  }

  /** Completes the files and switches off what only they needed. A second call does nothing. */
  void stop() {
    if (isStopped.compareAndSet(false, true)) {
      try {
        ReportFiles reports = files;
        engine.tracer().removeSinks(sinks);
        if (reports != null) {
          engine.reporter().finish(reports);
        }
      } finally {
        engine.remove(this);
      }
    }
  }

  /** Completes the timeline and the profile, and ends the periodic reports. */
  void finish() {
    withTimeline(TimelineReporter::finish);
    withProfile(ProfileRun::finish);
    endPeriodic();
    // Only a close that failed has left any.
    claims.release();
  }

  /**
   * Completes the timeline and the profile, each within a limit.
   *
   * @param onLateEvent run by a probe that comes too late for either
   */
  void finishAtExit(Runnable onLateEvent) {
    withTimeline(
        taken -> {
          if (isOfProcess && !taken.isFinished()) {
            GlobalGates.TIMELINE.setTrap(Gate.once(onLateEvent));
          }
          Daemons.runWithin(taken.limitAtExit(), "xstats-timeline", taken::finish);
        });
    withProfile(
        taken -> {
          if (isOfProcess) {
            taken.onProbeAfterFinish(onLateEvent);
          }
          Daemons.runWithin(PROFILE_LIMIT_AT_EXIT, "xstats-profile", taken::finish);
        });
  }

  /** Lets go of whatever is open, and writes nothing more. If it throws, it can be called again. */
  void close() {
    endPeriodic();
    withProfile(ProfileRun::close);
    withTimeline(taken -> taken.close(ofAnother(other -> other.timeline) == null));
    engine.tracer().removeSinks(sinks);
    ReportFiles reports = files;
    if (reports != null) {
      engine.reporter().close(reports);
    }
    claims.release();
    for (Runnable release = holds.peek(); release != null; release = holds.peek()) {
      release.run();
      holds.remove();
    }
  }

  private void endPeriodic() {
    Runnable stop = stopPeriodic;
    if (stop != null) {
      stop.run();
    }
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
}
