package dev.xstats.lifecycle;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.config.Letters;
import dev.xstats.config.Mask;
import dev.xstats.config.Settings;
import dev.xstats.event.AttachedSink;
import dev.xstats.event.Sink;
import dev.xstats.event.Tracer;
import dev.xstats.host.Clock;
import dev.xstats.host.Daemons;
import dev.xstats.host.FailureWarning;
import dev.xstats.host.Failures;
import dev.xstats.host.GlobalGates;
import dev.xstats.host.Handles;
import dev.xstats.host.ThreadRecords;
import dev.xstats.host.Warnings;
import dev.xstats.output.LineShapes;
import dev.xstats.stats.LiveTable;
import dev.xstats.stats.TableRegistry;
import java.lang.invoke.MethodHandles;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One copy of the runtime: its tables, its trace and their masks, and the {@link Recording}s that
 * write them out.
 */
public final class Engine {
  static {
    // What a probe's slow path uses, where there may be no room to initialise a class.
    Handles.initialize(
        MethodHandles.lookup(),
        Failures.class,
        ThreadLocalRandom.class,
        ThreadRecords.class,
        Warnings.class);
  }

  private final Settings settings;
  private final TableRegistry tables;
  private final Tracer tracer;
  private final LineShapes shapes;
  private final Reporter reporter;
  private final OptionalModules optionalModules = new OptionalModules(this);
  private final Cleanups cleanups = new Cleanups();
  private final List<Recording> recordings = new CopyOnWriteArrayList<>();

  /** Held while a recording joins or leaves the others, with which it may share a profiler. */
  private final Object starting = new Object();

  /** A recording whose start failed, until there has been room to close it. */
  @GuardedBy("starting")
  private @Nullable Recording failedToStart;

  private final FailureWarning failedAnnouncement =
      new FailureWarning("writing the banners or starting JMX", "XStats goes on without");

  /** Null until a setting or the program chooses one. */
  private volatile @Nullable Mask profileMask;

  private final Set<String> warnedOfUnheard = ConcurrentHashMap.newKeySet();

  /** Makes an engine, which touches nothing outside itself until {@link #start}. */
  Engine(Settings settings) {
    this.settings = settings;
    profileMask = settings.gives("PROFILEMASK") ? settings.profile().mask() : null;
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

  /** JMX and JFR. */
  public OptionalModules optionalModules() {
    return optionalModules;
  }

  /** The recordings that have started and not stopped. */
  List<Recording> recordings() {
    return recordings;
  }

  /** Starts the recording that the settings ask for. If it throws, it can be called again. */
  void start() {
    applyToStatsMessages();
    if (settings.recordsAnything() && recordings.isEmpty()) {
      try {
        open(settings, true);
      } catch (Throwable failure) {
        if (Failures.isPassing(failure)) {
          throw failure;
        }
        new FailureWarning("opening the files", "nothing is written").give(failure);
      }
    }
  }

  /** Does the part of the start that may call the program. It throws nothing. */
  void announce() {
    try {
      reporter.writeBanners();
      if (settings.jmx()) {
        Daemons.withOwnPermissions(
            () -> {
              optionalModules.startJmx();
              return this;
            });
      }
    } catch (Throwable failure) {
      failedAnnouncement.give(failure);
    }
  }

  /**
   * Starts a recording with settings by their bare names, and returns what stops it.
   *
   * @throws IllegalArgumentException if a name or a value is bad
   * @throws IllegalStateException after a shutdown, or if it would be a second ring
   */
  public Runnable startRecording(Map<String, String> byName) {
    Settings wanted = Settings.ofRecording(byName, settings.job());
    if (reporter.isFinished()) {
      throw new IllegalStateException("XStats has shut down");
    }
    Recording recording = open(wanted, false);
    reporter.writeBanners();
    wanted.trace().mask().ifPresent(this::warnIfTraceIsUnheard);
    warnIfProfileIsUnheard(wanted.profile().mask());
    return recording::stop;
  }

  private Recording open(Settings wanted, boolean isOfProcess) {
    Recording recording = new Recording(this, wanted, isOfProcess);
    synchronized (starting) {
      closeFailedStart();
      addExitHook();
      try {
        recording.start();
        applyToStatsMessages();
        recordings.add(recording);
      } catch (Throwable failure) {
        failedToStart = recording;
        closeFailedStart();
        throw failure;
      }
    }
    return recording;
  }

  @GuardedBy("starting")
  private void closeFailedStart() {
    if (failedToStart != null) {
      failedToStart.close();
      failedToStart = null;
    }
  }

  /** Completes the timeline and the profile of a recording that has stopped, and forgets it. */
  void remove(Recording recording) {
    synchronized (starting) {
      try {
        recording.finish();
      } finally {
        recordings.remove(recording);
        recording.close();
      }
    }
    applyToStatsMessages();
  }

  /** Switches the statistics. */
  public void setStatsMask(Mask mask) {
    tables.setMask(mask);
    applyToStatsMessages();
    reporter.noteMask("STATSMASK", mask);
    warnOfSpelledNames();
  }

  private synchronized void applyToStatsMessages() {
    GlobalGates.STATS.setLetters(
        tables.mask().letters() | (reporter.hasFiles() ? Letters.UNMASKED : Letters.NONE));
  }

  /** Switches the trace. */
  public void setTraceMask(Mask mask) {
    tracer.setMask(mask);
    reporter.noteMask("TRACEMASK", mask);
    warnOfSpelledNames();
    warnIfTraceIsUnheard(mask);
  }

  private void warnIfTraceIsUnheard(Mask mask) {
    if (!tracer.isHeard()) {
      warnOfUnheard(mask, "trace", "a trace file, a timeline or a sink");
    }
  }

  private void warnIfProfileIsUnheard(Mask mask) {
    if (recordings.stream().noneMatch(Recording::followsCalls)) {
      warnOfUnheard(mask, "profile", "a profile folder or a timeline");
    }
  }

  private void warnOfUnheard(Mask mask, String kind, String outputs) {
    boolean letsAnyThrough = (mask.lettersOfAnyScope() & ~Letters.UNMASKED) != 0;
    if (letsAnyThrough && !settings.isFilteredOut() && warnedOfUnheard.add(kind)) {
      Warnings.warn("the " + kind + " mask has nowhere to write until a recording has " + outputs);
    }
  }

  private void warnOfSpelledNames() {
    tables.loaded().forEach(this::warnOfSpelledNames);
  }

  /** Warns if the letters of a mask spell the name of one of a table's categories. */
  public void warnOfSpelledNames(LiveTable table) {
    table.warnOfSpelledName(tables.mask());
    table.warnOfSpelledName(tracer.mask());
  }

  /** A table may load at any time, so only at the end is a name known to be of none. */
  private void warnOfUnknownNames() {
    Set<String> known = new HashSet<>();
    tables.loaded().forEach(table -> known.addAll(table.spec().categoryNames().values()));
    Set<String> unknown = new TreeSet<>(tables.mask().namesOtherThan(known));
    unknown.addAll(tracer.mask().namesOtherThan(known));
    if (!unknown.isEmpty()) {
      Warnings.warn(
          "a mask has @"
              + String.join(", @", unknown)
              + ", but no table that was used has such a category");
    }
  }

  /** The profile mask. */
  public Mask profileMask() {
    boolean isHeard = recordings.stream().anyMatch(Recording::followsCalls);
    return chosenProfileMask().orElse(isHeard ? Mask.ALL : settings.profile().mask());
  }

  Optional<Mask> chosenProfileMask() {
    return Optional.ofNullable(profileMask);
  }

  /** Switches the regions, which are on only while a recording has a profile or a timeline. */
  public void setProfileMask(Mask mask) {
    synchronized (starting) {
      profileMask = mask;
      recordings.forEach(recording -> recording.setProfileMask(mask));
    }
    warnIfProfileIsUnheard(mask);
  }

  /** Writes a report, and the profile and the timeline if a recording has them. */
  public void dump(boolean reset) {
    recordings.forEach(Recording::dumpCalls);
    reporter.dump(reset);
  }

  /** Adds a sink, and returns what removes it. */
  public Runnable addSink(Sink sink) {
    AttachedSink attached = new AttachedSink(sink);
    AtomicBoolean present = new AtomicBoolean(true);
    Runnable remover =
        () -> {
          if (present.getAndSet(false)) {
            tracer.removeSinks(List.of(attached));
          }
        };
    addExitHook();
    tracer.addSinks(List.of(attached));
    return remover;
  }

  private void addExitHook() {
    if (settings.exitHook()) {
      // If it is too late, the program's own hook is using us, and calls dump() for a report.
      cleanups.addExitHook(new ExitHook(this), tracer.pipeline()::flushEachEvent);
    }
  }

  /** Has {@link #shutdown} run {@code cleanup}, or runs it now if that is past. */
  public void atShutdown(Runnable cleanup) {
    cleanups.add(cleanup);
  }

  /** Completes the files of every recording, then removes the hook and ends the threads. */
  public void shutdown() {
    // The hook stays until the report is out, so an exit that races this call waits for it.
    reporter.finishAll(this::prepareShutdown);
    recordings.forEach(Recording::finish);
    tracer.stop();
    tracer.pipeline().dispatcher().stop(Daemons.END_LIMIT);
    tables.holdNoThreads();
    ThreadRecords.sweep();
    cleanups.run();
  }

  private List<String> prepareShutdown(DumpCallbacks callbacks) {
    warnOfUnknownNames();
    List<String> lines = reporter.hasFiles() ? callbacks.lines() : List.of();
    if (reporter.hasFiles()) {
      tables.askGauges();
    }
    tracer.stop();
    tracer.flush();
    return lines;
  }
}
