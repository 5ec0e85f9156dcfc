package dev.xstats.profile;

import dev.xstats.event.Span;
import dev.xstats.event.TaskSpan;
import dev.xstats.event.TimelineProbes;
import dev.xstats.host.Clock;
import dev.xstats.host.ThreadRecord;
import dev.xstats.host.ThreadRecords;
import dev.xstats.model.OpenCall;
import dev.xstats.text.Messages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the calls and tasks that are open on other threads, and never stops one. What it says of a
 * thread that is busy may be of different moments; of one that hangs, it is exact.
 */
public final class OpenCalls {
  private static final int MOST_THREADS = 100;
  private static final int MOST_OF_A_THREAD = 16;

  /** An open call or task, with the clock's reading at its start. */
  public record Open(Span span, String name, long start) {}

  /** Apart, so that a report of a program with no calls loads no class of tasks. */
  private static final class Tasks {
    /** One of a thread's tasks, if it began inside the call at this depth. */
    static @Nullable Open at(ThreadRecord thread, int fromInnermost, int depth) {
      TaskSpan task = TimelineProbes.taskOf(thread, fromInnermost);
      return task == null || task.callDepth() < depth
          ? null
          : new Open(task, TimelineProbes.active().nameOf(task), task.start);
    }
  }

  private OpenCalls() {}

  /** The time by which starts go, which stands still between ticks. */
  public static long now() {
    return Profiler.now();
  }

  /** The innermost calls of the threads that have been in theirs longest, each after its caller. */
  public static List<OpenCall> list() {
    List<List<OpenCall>> threads = new ArrayList<>();
    for (ThreadRecord record : ThreadRecords.listed()) {
      Thread thread = record.get();
      List<OpenCall> calls = new ArrayList<>();
      if (thread != null
          && !record.hasEnded()
          && (record.callStack != null || record.timeline != null)) {
        long now = now();
        for (Open open : startedBy(record, Clock.nanos(), MOST_OF_A_THREAD)) {
          calls.add(
              0,
              new OpenCall(
                  record.id,
                  Messages.truncate(thread.getName()),
                  Messages.truncate(open.name),
                  Math.max(now - open.start, 0)));
        }
      }
      if (!calls.isEmpty()) {
        threads.add(calls);
      }
    }
    threads.sort(Comparator.comparingLong(calls -> -calls.get(calls.size() - 1).nanos()));
    return threads.stream().limit(MOST_THREADS).flatMap(List::stream).toList();
  }

  /** A thread's innermost calls and tasks that had begun by some time, from the inside out. */
  public static List<Open> startedBy(ThreadRecord thread, long time, int most) {
    List<Open> found = List.of();
    CallStack stack = thread.callStack instanceof CallStack own ? own : null;
    int depth = stack == null ? 0 : stack.depth();
    for (int tasks = 0; found.size() < most; ) {
      Open task = Tasks.at(thread, tasks, depth);
      Open open;
      if (task != null) {
        tasks++;
        open = time - task.start < 0 ? null : task;
      } else if (stack != null && depth > 0) {
        open = ofCall(stack, stack.openAt(depth--), time);
      } else {
        break;
      }
      if (open != null) {
        // Most threads have none, and are looked at often.
        found = found.isEmpty() ? new ArrayList<>() : found;
        found.add(open);
      }
    }
    return found;
  }

  private static @Nullable Open ofCall(CallStack stack, @Nullable Frame call, long time) {
    if (call == null) {
      return null;
    }
    long start = stack.startOf(call);
    int row = call.row;
    return time - start < 0 || row == CallPaths.ROOT || row >= stack.paths.size()
        ? null
        : new Open(call, RegionNames.get(stack.paths.regionOf(row)).name(), start);
  }
}
