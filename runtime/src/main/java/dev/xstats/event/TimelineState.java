package dev.xstats.event;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the probes of one timeline remember of one thread. Only that thread changes it. */
final class TimelineState {
  /** Tells this timeline's state from what an earlier one left in the thread's record. */
  final int timeline;

  final OpenSpans open = new OpenSpans();

  /** The open tasks, outermost first, and then spare objects. */
  @Nullable TaskSpan[] tasks = {};

  int taskDepth;
  int idleDepth;
  long idleKey;

  /** The last serial number that the thread gave to a message. */
  long serial;

  /** The last serial number of the block that the thread has taken. */
  long lastOwnSerial;

  TimelineState(int timeline) {
    this.timeline = timeline;
  }

  /** The object for a task inside those that are open. */
  TaskSpan nextTask() {
    if (taskDepth == tasks.length) {
      tasks = Arrays.copyOf(tasks, 2 * taskDepth + 1);
    }
    TaskSpan task = tasks[taskDepth];
    if (task == null) {
      task = new TaskSpan();
      tasks[taskDepth] = task;
    }
    return task;
  }
}
