package dev.xstats.lifecycle;

import dev.xstats.config.Mask;
import dev.xstats.config.Settings;
import dev.xstats.config.TimelineSettings;
import dev.xstats.event.AttachedSink;
import dev.xstats.host.Daemons;
import dev.xstats.host.Gate;
import dev.xstats.host.GlobalGates;
import dev.xstats.host.PeriodicTask;
import dev.xstats.output.CallbackSink;
import dev.xstats.output.Claims;
import dev.xstats.profile.JvmMeters;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The outputs of one stretch of a run: its files, trace sinks, periodic reports, profile and
 * timeline. It can start and stop while probes run, and takes what the engine's masks let through.
 */
public final class Recording {
  /** Longer than the limit of a report, as a profile can be many large files. */
  private static final Duration PROFILE_LIMIT_AT_EXIT = Duration.ofSeconds(60);

  private final Engine engine;
  private final Settings settings;
  private final Claims claims = new Claims();
  private final AtomicBoolean isStopped = new AtomicBoolean();

  // Each is null if the settings do not ask for it, or it could not be opened.
  private volatile @Nullable ReportFiles files;
  private volatile @Nullable TimelineReporter timeline;
  private volatile @Nullable ProfileRun profile;
  private volatile @Nullable Runnable stopPeriodic;

  private volatile List<AttachedSink> sinks = List.of();

  Recording(Engine engine, Settings settings) {
    this.engine = engine;
    this.settings = settings;
  }

  /**
   * Opens the outputs. If it throws, {@link #close} closes those that are open.
   *
   * @param isFromTheStart whether no region can have begun yet
   */
  void start(boolean isFromTheStart) {
    claims.collect(() -> open(isFromTheStart));
  }

  private void open(boolean isFromTheStart) {
    Optional<TimelineSettings> wanted = settings.trace().timeline();
    if (wanted.isPresent()) {
      timeline =
          TimelineReporter.open(
                  wanted.get(), settings.profile().tickNanos(), settings.job(), engine.tracer())
              .orElse(null);
      withTimeline(TimelineReporter::start);
    }
    if (settings.followsCalls()) {
      TimelineReporter spans = timeline;
      profile =
          ProfileRun.open(
                  settings.profile(),
                  settings.job(),
                  JvmMeters::new,
                  spans == null ? null : spans.probes())
              .orElse(null);
      withProfile(taken -> taken.start(engine.profileMask(), isFromTheStart));
    }
    List<AttachedSink> attachedSinks = new ArrayList<>();
    if (settings.hasFiles()) {
      ReportFiles opened = new ReportFiles(settings);
      files = opened;
      attachedSinks.addAll(engine.reporter().open(opened));
      startPeriodic(opened);
    }
    CallbackSink.Callback jfr = settings.trace().toJfr() ? engine.optionalModules().jfr() : null;
    if (jfr != null) {
      attachedSinks.add(new AttachedSink(new CallbackSink(jfr, engine.shapes())));
    }
    if (!attachedSinks.isEmpty()) {
      sinks = attachedSinks;
      engine.tracer().addSinks(attachedSinks);
    }
  }

  private void startPeriodic(ReportFiles opened) {
    if (!settings.statsPeriod().isZero()) {
      stopPeriodic =
          PeriodicTask.start(
              "xstats-period",
              "a periodic report",
              settings.statsPeriod(),
              () -> engine.reporter().dumpPeriodically(opened));
    }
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
  public void stop() {
    if (isStopped.compareAndSet(false, true)) {
      try {
        ReportFiles reports = files;
        engine.tracer().removeSinks(sinks);
        if (reports != null) {
          engine.reporter().finish(reports);
        }
        finish();
      } finally {
        close();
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
          if (!taken.isFinished()) {
            GlobalGates.TIMELINE.setTrap(Gate.once(onLateEvent));
          }
          Daemons.runWithin(taken.limitAtExit(), "xstats-timeline", taken::finish);
        });
    withProfile(
        taken -> {
          taken.onProbeAfterFinish(onLateEvent);
          Daemons.runWithin(PROFILE_LIMIT_AT_EXIT, "xstats-profile", taken::finish);
        });
  }

  /** Lets go of whatever is open, and writes nothing more. If it throws, it can be called again. */
  void close() {
    endPeriodic();
    withProfile(ProfileRun::close);
    withTimeline(TimelineReporter::close);
    engine.tracer().removeSinks(sinks);
    ReportFiles reports = files;
    if (reports != null) {
      engine.reporter().close(reports);
    }
    claims.release();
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
