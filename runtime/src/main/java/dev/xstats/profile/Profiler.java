package dev.xstats.profile;

import dev.xstats.config.Mask;
import dev.xstats.event.Span;
import dev.xstats.event.TimelineProbes;
import dev.xstats.host.Clock;
import dev.xstats.host.Failures;
import dev.xstats.host.Handles;
import dev.xstats.host.ThreadRecord;
import dev.xstats.host.ThreadRecords;
import dev.xstats.model.Metric;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Every thread's {@link CallStack} in one profile, and what probes call once they have passed a
 * gate. A call that cannot be started is counted as a lost event.
 */
public final class Profiler {
  /** How many platform threads are reported one by one. */
  static final int MOST_NUMBERED = 256;

  /** Set before any gate opens; null once a profile has stopped, and while there is a trap. */
  private static @Nullable Profiler active;

  /** Run by the next probe, which then finds {@link #active} as it was. */
  private static volatile @Nullable Runnable trap;

  final Meters meters;
  final int longestPath;
  final @Nullable Ticks ticks;
  final DeferredWarnings warnings = new DeferredWarnings();
  private final CallStack[] numbered = new CallStack[MOST_NUMBERED];
  private volatile int numberedCount;
  private final ThreadGroupProfile laterThreads =
      new ThreadGroupProfile("platform threads past the first " + MOST_NUMBERED);
  private final ThreadGroupProfile virtualThreads = new ThreadGroupProfile("virtual threads");

  /** From then on, an {@code end} may belong to a {@code begin} that was off. */
  private volatile boolean mayHaveMissedBegins;

  /** Makes a profiler that keeps call paths of up to {@code longestPath} regions. */
  public Profiler(Meters meters, int longestPath) {
    this(meters, longestPath, null);
  }

  /**
   * Makes a profiler that keeps call paths of up to {@code longestPath} regions.
   *
   * @param ticks give the time in place of the meters, unless they are null
   */
  public Profiler(Meters meters, int longestPath, @Nullable Ticks ticks) {
    this.ticks = ticks;
    this.meters = meters;
    this.longestPath = longestPath;
  }

  /** Makes this the profiler of all regions, and opens their gates. */
  public void start(Mask mask) {
    new Profiler(meters, longestPath).rehearse();
    Handles.initialize(
        MethodHandles.lookup(),
        CollectionSign.class,
        LockSupport.class,
        TickWord.class,
        TimelineProbes.class);
    active = this;
    RegionGates.apply(List.of(mask));
  }

  /** Whether this is the profiler of all regions. */
  boolean isActive() {
    return active == this;
  }

  /** Runs what a first probe would, so that it finds its classes initialised. */
  private void rehearse() {
    CallStack stack = new CallStack(this, ThreadRecords.current());
    stack.enter(ProbeCost.NAME, null);
    stack.value("", 0);
    warnings.notOpen(ProbeCost.NAME);
    laterThreads.add(stack);
  }

  /** Switches on the regions that any of the masks lets through, once this has started. */
  public void setMasks(List<Mask> masks) {
    expectUnpairedEnds();
    RegionGates.apply(masks);
  }

  /** Says that calls may have begun unseen, so that an {@code end} without one is no misuse. */
  public void expectUnpairedEnds() {
    mayHaveMissedBegins = true;
  }

  /**
   * Shuts the regions' gates. Calls that are open end unseen, and the figures can still be read.
   */
  public void stop() {
    RegionGates.apply(List.of());
    active = null;
  }

  /** Has the next probe run {@code action}. No gate changes, so the JVM recompiles nothing. */
  public void onNextProbe(Runnable action) {
    trap =
        () -> {
          active = this;
          trap = null;
          action.run();
        };
    active = null;
  }

  private static @Nullable Profiler active() {
    Profiler seen = active;
    return seen != null ? seen : activeAfterTrap();
  }

  private static @Nullable Profiler activeAfterTrap() {
    // This volatile read also pairs with the fence of Gate, whose own read was a plain one.
    Runnable set = trap;
    if (set != null) {
      set.run();
    }
    return active;
  }

  /**
   * Starts a call on the current thread.
   *
   * @param scopes makes the frame's scope, if the caller needs that
   * @return null if there is no call to end
   */
  public static @Nullable Frame enter(RegionName region, @Nullable Function<Frame, Object> scopes) {
    try {
      Profiler profiler = active();
      return profiler == null ? null : profiler.stack().enter(region, scopes);
    } catch (Throwable failure) {
      Failures.inProbe(failure);
      return null;
    }
  }

  /** Starts a call that {@link #end} will end or, if it is not {@code on}, keeps them paired. */
  public static void begin(RegionName region, boolean on) {
    if (!on || enter(region, null) == null) {
      try {
        CallStack stack = stackIfAny(active);
        if (stack != null) {
          stack.skip(region);
        }
      } catch (OutOfMemoryError full) {
        // Only a region with no call yet needs memory here, and then nothing is open to skip.
      }
    }
  }

  /** Ends the current thread's latest {@link #begin} of a region. */
  public static void end(RegionName region) {
    try {
      Profiler profiler = active();
      CallStack stack = stackIfAny(profiler);
      if ((stack == null || !stack.end(region))
          && profiler != null
          && !profiler.mayHaveMissedBegins
          && Failures.lostEvents() == 0) {
        profiler.warnings.notOpen(region);
      }
    } catch (Throwable failure) {
      Failures.inProbe(failure);
    }
  }

  /** Adds a sample to the current thread's user event of that name. */
  public static void value(@Nullable String name, double value) {
    Profiler profiler = active();
    if (profiler != null) {
      profiler.stack().value(name, value);
    }
  }

  /** The current thread's innermost open call or task, or null. */
  public static @Nullable Span innermost() {
    ThreadRecord thread = ThreadRecords.currentIfAny();
    if (thread == null) {
      return null;
    }
    return thread.callStack instanceof CallStack own && own.profiler == active
        ? own.innermost()
        : TimelineProbes.taskOf(thread, 0);
  }

  /** The time by which the starts of open calls go. */
  static long now() {
    Profiler profiler = active;
    return profiler == null || profiler.ticks == null ? Clock.nanos() : profiler.ticks.now();
  }

  /** The current thread's stack. */
  CallStack stack() {
    ThreadRecord thread = ThreadRecords.current();
    return thread.callStack instanceof CallStack own && own.profiler == this ? own : admit(thread);
  }

  private static @Nullable CallStack stackIfAny(@Nullable Profiler profiler) {
    ThreadRecord thread = ThreadRecords.currentIfAny();
    return thread != null && thread.callStack instanceof CallStack own && own.profiler == profiler
        ? own
        : null;
  }

  /** If a step fails, it leaves at most an empty stack, which no profile shows. */
  private CallStack admit(ThreadRecord thread) {
    CallStack stack = new CallStack(this, thread);
    if (thread.isVirtual || !number(stack)) {
      thread.attach(stack);
      (thread.isVirtual ? virtualThreads : laterThreads).add(stack);
    }
    thread.callStack = stack;
    return stack;
  }

  /** A dump does not take this lock. */
  private synchronized boolean number(CallStack stack) {
    int count = numberedCount;
    if (count < MOST_NUMBERED) {
      numbered[count] = stack;
      numberedCount = count + 1;
    }
    return count < MOST_NUMBERED;
  }

  /**
   * Reads every thread that has a call or a sample: the numbered ones in the order of their first
   * probes, then the later platform threads, then the virtual ones. As those come last, a metric
   * that they lack leaves no gap.
   */
  public List<ThreadProfile> read() {
    ThreadRecords.sweep();
    List<ThreadProfile> profiles = new ArrayList<>();
    int count = numberedCount;
    for (int i = 0; i < count; i++) {
      profiles.add(StackReading.of(numbered[i]));
    }
    laterThreads.read(warnings).ifPresent(profiles::add);
    virtualThreads.read(warnings).ifPresent(profiles::add);
    profiles.removeIf(ThreadProfile::isEmpty);
    return profiles;
  }

  /** What has gone wrong in probes since the last call; each kind is given once. */
  public List<String> takeWarnings() {
    return warnings.take();
  }

  /** Measures what a call costs a thread that reads these metrics. */
  public ProbeCost measureCost(List<Metric> metrics) {
    return ProbeCost.measure(meters, metrics, ticks);
  }
}
