package dev.xstats.profile;

import dev.xstats.config.Mask;
import dev.xstats.event.TimelineProbes;
import dev.xstats.host.ThreadMap;
import dev.xstats.host.Threads;
import dev.xstats.model.Metric;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Every thread's {@link CallStack}. It holds no thread, so it keeps no class loader alive. */
public final class Profiler {
  /** How many platform threads are reported one by one. */
  static final int MOST_NUMBERED = 256;

  private static final int SLOTS = 1024;
  private static final int ARRIVALS_BETWEEN_SWEEPS = 64;

  /** The JDK generates a class for a method handle at its 128th call, which allocates. */
  private static final int CALLS_TO_SETTLE_A_HANDLE = 200;

  /** Set before any gate opens. */
  private static @Nullable Profiler active;

  private final Meters meters;
  private final int longestPath;
  private final @Nullable TimelineProbes timeline;
  private final Mishaps mishaps = new Mishaps();

  /** A cache by thread id. A plain read is safe, as a thread takes only a stack that it made. */
  private final @Nullable CallStack[] slots = new CallStack[SLOTS];

  private final ThreadMap<CallStack> ofPlatformThreads = new ThreadMap<>(SLOTS);
  private final AtomicInteger arrivals = new AtomicInteger();

  /** Virtual threads are never pooled, so their locals are neither wiped nor long-lived. */
  @SuppressWarnings("ThreadLocalUsage") // Programs have one profiler.
  private final ThreadLocal<@Nullable CallStack> ofVirtualThreads = new ThreadLocal<>();

  private final CallStack[] numbered = new CallStack[MOST_NUMBERED];
  private volatile int numberedCount;
  private final Pool laterThreads = new Pool("platform threads past the first " + MOST_NUMBERED);
  private final Pool virtualThreads = new Pool("virtual threads");

  /** From then on, an {@code end} may belong to a {@code begin} that was off. */
  private volatile boolean maskHasChanged;

  /** Makes a profiler that keeps call paths of up to {@code longestPath} regions. */
  public Profiler(Meters meters, int longestPath) {
    this(meters, longestPath, null);
  }

  /** The same, which also gives each call to the timeline, if there is one. */
  public Profiler(Meters meters, int longestPath, @Nullable TimelineProbes timeline) {
    this.timeline = timeline;
    this.meters = meters;
    this.longestPath = longestPath;
  }

  /** The profiler, for a probe that has passed a gate. */
  public static Profiler active() {
    Profiler seen = active;
    return seen != null ? seen : activeAfterFence();
  }

  /** Pairs with the fence of Gate: the read of the gate itself was a plain one. */
  private static Profiler activeAfterFence() {
    VarHandle.loadLoadFence();
    return Objects.requireNonNull(active);
  }

  /** Makes this the profiler of all regions, and opens their gates. */
  public void start(Mask mask) {
    new Profiler(meters, longestPath).rehearse();
    active = this;
    RegionGates.apply(mask);
  }

  /**
   * Runs what a first probe would, to initialise its classes. In a probe that has no stack left an
   * initialiser would fail, and its class would stay broken.
   */
  private void rehearse() {
    begin(ProbeCost.LABEL, true);
    CallStack stack = stack();
    stack.value("", 0);
    for (int i = 0; i < CALLS_TO_SETTLE_A_HANDLE; i++) {
      find(Thread.currentThread());
    }
    mishaps.notOpen(ProbeCost.LABEL);
    laterThreads.add(newStack());
    ThreadProfile profile = StackReading.of(stack);
    new ThreadProfile("", profile.metrics()).add(profile);
    sweep();
  }

  /** Switches the regions of a profiler that has started. */
  public void setMask(Mask mask) {
    maskHasChanged = true;
    RegionGates.apply(mask);
  }

  /** The current thread's stack. */
  public CallStack stack() {
    Thread thread = Thread.currentThread();
    CallStack stack = slots[slotOf(thread)];
    return stack != null && stack.isOwnedBy(thread) ? stack : findOrAdmit(thread);
  }

  private @Nullable CallStack stackIfAny() {
    Thread thread = Thread.currentThread();
    CallStack stack = slots[slotOf(thread)];
    return stack != null && stack.isOwnedBy(thread) ? stack : find(thread);
  }

  private static int slotOf(Thread thread) {
    return (int) Threads.idHint(thread) & (SLOTS - 1);
  }

  private @Nullable CallStack find(Thread thread) {
    return Threads.isVirtual(thread) ? ofVirtualThreads.get() : ofPlatformThreads.get(thread);
  }

  /** Any step may run out of stack, and the next call then goes on from there. */
  private CallStack findOrAdmit(Thread thread) {
    CallStack stack = find(thread);
    if (Threads.isVirtual(thread)) {
      if (stack == null) {
        stack = newStack();
        virtualThreads.add(stack);
        ofVirtualThreads.set(stack);
      }
      return stack;
    }
    if (stack == null) {
      if (arrivals.incrementAndGet() % ARRIVALS_BETWEEN_SWEEPS == 0) {
        sweep();
      }
      stack = newStack();
      ofPlatformThreads.add(stack);
    }
    if (!stack.enrolled && !number(stack)) {
      laterThreads.add(stack);
    }
    int slot = slotOf(thread);
    if (slots[slot] == null) {
      slots[slot] = stack;
    }
    return stack;
  }

  private CallStack newStack() {
    return new CallStack(meters.ofCurrentThread(), longestPath, mishaps, timeline);
  }

  /** A dump does not take this lock. */
  private synchronized boolean number(CallStack stack) {
    int count = numberedCount;
    if (count < MOST_NUMBERED) {
      numbered[count] = stack;
      numberedCount = count + 1;
      stack.enrolled = true;
    }
    return stack.enrolled;
  }

  /** Forgets how to find the stacks of threads that have ended. */
  private void sweep() {
    ofPlatformThreads.removeEnded();
    for (int slot = 0; slot < SLOTS; slot++) {
      CallStack stack = slots[slot];
      if (stack != null && stack.enrolled && stack.hasOwnerEnded()) {
        slots[slot] = null;
      }
    }
  }

  /** Starts a call that {@link #end} will end or, if it is not {@code on}, keeps them paired. */
  public void begin(Label label, boolean on) {
    CallStack stack = on ? stack() : stackIfAny();
    if (stack != null && !(on && stack.enter(label, null) != null)) {
      stack.skip(label);
    }
  }

  /** Ends the current thread's latest {@link #begin} of a region. */
  public void end(Label label) {
    CallStack stack = stackIfAny();
    if ((stack == null || !stack.end(label)) && !maskHasChanged) {
      mishaps.notOpen(label);
    }
  }

  /**
   * Reads every thread that has a call or a sample: the numbered ones in the order of their first
   * probes, then the later platform threads, then the virtual ones. As those come last, a metric
   * that they lack leaves no gap.
   */
  public List<ThreadProfile> read() {
    sweep();
    List<ThreadProfile> profiles = new ArrayList<>();
    int count = numberedCount;
    for (int i = 0; i < count; i++) {
      profiles.add(StackReading.of(numbered[i]));
    }
    laterThreads.read().ifPresent(profiles::add);
    virtualThreads.read().ifPresent(profiles::add);
    profiles.removeIf(ThreadProfile::isEmpty);
    return profiles;
  }

  /** What has gone wrong in probes since the last call; each kind is given once. */
  public List<String> takeWarnings() {
    return mishaps.take();
  }

  /** Measures what a call costs a thread that reads these metrics. */
  public ProbeCost measureCost(List<Metric> metrics) {
    return ProbeCost.measure(meters, metrics);
  }
}
