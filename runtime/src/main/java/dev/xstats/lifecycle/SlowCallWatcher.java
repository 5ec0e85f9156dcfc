package dev.xstats.lifecycle;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.event.TimelineProbes;
import dev.xstats.host.Clock;
import dev.xstats.host.PeriodicTask;
import dev.xstats.host.ThreadRecord;
import dev.xstats.host.ThreadRecords;
import dev.xstats.output.PerfettoFormat;
import dev.xstats.profile.OpenCalls;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Looks at the calls that stay open past a threshold, and records what their threads are doing. Of
 * a thread it takes the innermost such call, when that reaches the threshold and again each time
 * that its age has grown fourfold. So a call that lasts for weeks costs a few looks in all.
 */
final class SlowCallWatcher {
  /** Each look stops the JVM's threads for a moment. */
  static final int MOST_LOOKS_IN_A_SECOND = 20;

  private static final int MOST_FRAMES = 40;
  private static final long SHORTEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
  private static final long LONGEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** With many threads, a pause is at least this many times as long as a search. */
  private static final int PAUSE_FOR_EACH_SEARCH = 50;

  private final TimelineProbes probes;
  private final long slowNanos;

  @GuardedBy("this")
  private long lastSearch = OpenCalls.now();

  @GuardedBy("this")
  private long searchNanos;

  @GuardedBy("this")
  private long pauseNanos;

  @GuardedBy("this")
  private double looksLeft = MOST_LOOKS_IN_A_SECOND;

  private record Due(ThreadRecord thread, OpenCalls.Open call) {}

  /** Apart, so that a JVM without the module {@code java.management} loses only this. */
  private static final class Locks {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    static void describe(long threadId, List<Map.Entry<String, Object>> facts) {
      ThreadInfo info = THREADS.getThreadInfo(threadId);
      if (info != null && info.getLockName() != null) {
        facts.add(Map.entry(PerfettoFormat.LOCK, info.getLockName()));
      }
      if (info != null && info.getLockOwnerName() != null) {
        facts.add(Map.entry(PerfettoFormat.OWNER, info.getLockOwnerName()));
      }
    }
  }

  SlowCallWatcher(TimelineProbes probes, long slowNanos) {
    this.probes = probes;
    this.slowNanos = slowNanos;
  }

  /** Starts watching, and returns what ends that. */
  Runnable start() {
    long pause = Math.min(Math.max(slowNanos / 2, SHORTEST_PAUSE_NANOS), LONGEST_PAUSE_NANOS);
    return PeriodicTask.start(
        "xstats-slow-calls", "looking at slow calls", Duration.ofNanos(pause), this::lookIfDue);
  }

  private synchronized void lookIfDue() {
    long now = OpenCalls.now();
    long passed = now - lastSearch;
    if (passed <= pauseNanos) {
      return;
    }
    long start = Clock.nanos();
    List<Due> due = find(now, passed);
    long took = Clock.nanos() - start;
    // One slow search may have waited for a processor.
    pauseNanos = PAUSE_FOR_EACH_SEARCH * Math.min(took, searchNanos);
    searchNanos = took;
    lastSearch = now;
    looksLeft =
        Math.min(looksLeft + MOST_LOOKS_IN_A_SECOND * (passed / 1e9), MOST_LOOKS_IN_A_SECOND);
    for (int i = 0; i < due.size() && looksLeft >= 1; i++) {
      looksLeft--;
      look(due.get(i), now, false);
    }
  }

  /** Looks at the slow calls that a file is about to end inside. */
  synchronized void lookAtLast() {
    long now = OpenCalls.now();
    find(now, Long.MAX_VALUE).stream()
        .limit(MOST_LOOKS_IN_A_SECOND)
        .forEach(due -> look(due, now, true));
  }

  /** The calls that have reached a step in the time that has passed, oldest first. */
  private List<Due> find(long now, long passed) {
    List<Due> due = new ArrayList<>(0);
    for (ThreadRecord thread : ThreadRecords.listed()) {
      for (OpenCalls.Open call : OpenCalls.startedBy(thread, now - slowNanos, 1)) {
        long age = now - call.start();
        if (stepOf(age) != stepOf(age - passed) && !thread.hasEnded()) {
          due.add(new Due(thread, call));
        }
      }
    }
    due.sort((one, other) -> Long.signum(one.call.start() - other.call.start()));
    return due;
  }

  private int stepOf(long age) {
    return age < slowNanos ? 0 : (Long.SIZE + 1 - Long.numberOfLeadingZeros(age / slowNanos)) / 2;
  }

  private void look(Due due, long now, boolean isLast) {
    Thread thread = due.thread.get();
    if (thread == null) {
      return;
    }
    List<Map.Entry<String, Object>> facts = new ArrayList<>();
    facts.add(Map.entry(PerfettoFormat.CALL, due.call.name()));
    facts.add(Map.entry(PerfettoFormat.OPEN, now - due.call.start()));
    facts.add(Map.entry(PerfettoFormat.THREAD, due.thread.id));
    facts.add(Map.entry(PerfettoFormat.THREAD_NAME, thread.getName()));
    facts.add(Map.entry(PerfettoFormat.STATE, thread.getState().name()));
    if (isLast) {
      facts.add(Map.entry(PerfettoFormat.LAST, 1L));
    }
    try {
      if (due.thread.id > 0) {
        Locks.describe(due.thread.id, facts);
      }
    } catch (LinkageError | SecurityException notInThisJvm) {
      // The state and the stack still tell of a lock.
    }
    Arrays.stream(thread.getStackTrace())
        .limit(MOST_FRAMES)
        .forEach(frame -> facts.add(Map.entry(PerfettoFormat.STACK, frame.toString())));
    // If the thread has moved on meanwhile, this is not the stack of that call.
    if (OpenCalls.startedBy(due.thread, due.call.start(), 1).contains(due.call)) {
      probes.stack(facts, due.call.span(), now);
    }
  }
}
