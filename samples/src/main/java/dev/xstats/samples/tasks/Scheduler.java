package dev.xstats.samples.tasks;

import dev.xstats.TaskProfiler;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Supplier;

/** A cooperative scheduler on the calling thread, which tells a profiler what its fibers do. */
final class Scheduler {
  /** How a fiber gives the thread back. */
  enum Step {
    YIELD,
    SUSPEND,
    FINISH
  }

  /** Code that runs a step at a time. */
  static final class Fiber {
    private final Supplier<Step> code;
    private final TaskProfiler.Task task;
    private boolean isSuspended;

    private Fiber(Supplier<Step> code, TaskProfiler.Task task) {
      this.code = code;
      this.task = task;
    }
  }

  private final TaskProfiler profiler;
  private final Queue<Fiber> ready = new ArrayDeque<>();

  Scheduler(TaskProfiler profiler) {
    this.profiler = profiler;
  }

  Fiber spawn(Supplier<Step> code) {
    Fiber fiber = new Fiber(code, profiler.created());
    ready.add(fiber);
    return fiber;
  }

  /** Makes a fiber ready if it is suspended. */
  void wake(Fiber fiber) {
    if (fiber.isSuspended) {
      fiber.isSuspended = false;
      fiber.task.resumed();
      ready.add(fiber);
    }
  }

  /** Runs a fiber that has finished once more, in place of a new one. */
  void revive(Fiber fiber) {
    fiber.task.revived();
    ready.add(fiber);
  }

  /** Runs fibers until none is ready, by which time {@code awaited} has finished. */
  void join(Fiber awaited) {
    for (Fiber fiber = ready.poll(); fiber != null; fiber = ready.poll()) {
      fiber.task.running();
      switch (fiber.code.get()) {
        case YIELD -> {
          fiber.task.yielded();
          ready.add(fiber);
        }
        case SUSPEND -> {
          fiber.task.suspended();
          fiber.isSuspended = true;
        }
        case FINISH -> fiber.task.finished();
      }
    }
    awaited.task.joined();
  }

  /** Lets go of a fiber, and cancels it if it is still waiting to be woken. */
  void free(Fiber fiber) {
    if (fiber.isSuspended) {
      fiber.task.cancelled();
    }
    fiber.task.freed();
  }
}
