package dev.xstats;

import dev.xstats.host.Clock;
import dev.xstats.host.Failures;
import dev.xstats.host.Headroom;
import dev.xstats.host.Warnings;
import dev.xstats.lifecycle.Launcher;
import dev.xstats.model.TaskEvent;
import dev.xstats.model.TaskReading;
import dev.xstats.task.Clocks;
import dev.xstats.task.JvmClocks;
import dev.xstats.task.Recorder;
import dev.xstats.task.ReportedTask;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A task profiler's life cycle. No event takes its lock, which is not the program's to hold. */
final class OpenTaskProfiler implements TaskProfiler {
  private enum State {
    CLEAN,
    RUNNING,
    STOPPED,
    CLOSED
  }

  /** How many profilers that have stopped stay in the reports. The oldest make way. */
  private static final int MOST_STOPPED = 32;

  /** A stopped profiler's figures, which hold nothing of the program. */
  private static final class LastFigures implements Supplier<Optional<TaskReading>> {
    final TaskReading reading;

    LastFigures(TaskReading reading) {
      this.reading = reading;
    }

    @Override
    public Optional<TaskReading> get() {
      return Optional.of(reading);
    }
  }

  private final String name;
  private final Clocks clocks;
  private final Recorder recorder;
  private final Collection<Supplier<Optional<TaskReading>>> reported;
  private final Supplier<Optional<TaskReading>> source = this::readIfRunning;
  private final Object lock = new Object();

  /** Stands for any task that there was no memory for. */
  private final Task lostTask = new TaskHandle(null);

  private volatile State state = State.CLEAN;

  /** The figures of a stopped profiler. */
  private @Nullable LastFigures last;

  /**
   * Makes a profiler that is in {@code reported} while it runs, and leaves its last figures there.
   */
  OpenTaskProfiler(
      String name, Clocks clocks, Collection<Supplier<Optional<TaskReading>>> reported) {
    this.name = Objects.requireNonNull(name, "name");
    this.clocks = clocks;
    this.reported = reported;
    recorder = new Recorder(name, clocks);
  }

  /** Makes a profiler on the JVM's clocks, for this runtime's reports. */
  static TaskProfiler create(String name) {
    Headroom.require();
    return new OpenTaskProfiler(
        name, new JvmClocks(), Launcher.engine().reporter().taskProfilers());
  }

  private void require(String action, State... allowed) {
    State now = state;
    if (!List.of(allowed).contains(now)) {
      throw new IllegalStateException(
          "cannot "
              + action
              + " task profiler \""
              + name
              + "\": it is "
              + now.name().toLowerCase(Locale.ROOT));
    }
  }

  @Override
  public Executor watch(Executor executor) {
    Objects.requireNonNull(executor, "executor");
    require("watch an executor with", State.CLEAN, State.RUNNING, State.STOPPED);
    return recorder.watch(executor);
  }

  @Override
  public ExecutorService watch(ExecutorService executor) {
    return (ExecutorService) watch((Executor) executor);
  }

  @Override
  public ScheduledExecutorService watch(ScheduledExecutorService executor) {
    return (ScheduledExecutorService) watch((Executor) executor);
  }

  @Override
  public void start(Mode mode) {
    start(mode, Clock.WALL);
  }

  @Override
  public void start(Mode mode, Clock clock) {
    Objects.requireNonNull(mode, "mode");
    Objects.requireNonNull(clock, "clock");
    Clocks.Cpu cpu = clock == Clock.CPU ? clocks.cpu() : null;
    if (clock == Clock.CPU && cpu == null) {
      Warnings.warn(
          "task profiler \""
              + name
              + "\" uses wall time: the JVM lacks the module java.management, or has CPU time"
              + " switched off");
    }
    synchronized (lock) {
      require("start", State.CLEAN, State.STOPPED);
      reported.add(source);
      try {
        recorder.start(mode == Mode.DETAILED, cpu);
      } catch (RuntimeException | Error e) {
        reported.remove(source);
        throw e;
      }
      forgetLast();
      state = State.RUNNING;
    }
  }

  @Override
  public void stop() {
    synchronized (lock) {
      require("stop", State.RUNNING);
      last = new LastFigures(recorder.read(true));
      state = State.STOPPED;
      reported.remove(source);
      reported.add(last);
      List<Supplier<Optional<TaskReading>>> stopped =
          reported.stream().filter(LastFigures.class::isInstance).toList();
      reported.removeAll(stopped.subList(0, Math.max(0, stopped.size() - MOST_STOPPED)));
    }
  }

  private void forgetLast() {
    if (last != null) {
      reported.remove(last);
      last = null;
    }
  }

  @Override
  public void reset() {
    synchronized (lock) {
      require("reset", State.STOPPED);
      forgetLast();
      state = State.CLEAN;
    }
  }

  @Override
  public void close() {
    synchronized (lock) {
      if (state == State.RUNNING) {
        stop();
      }
      last = null;
      state = State.CLOSED;
    }
  }

  @Override
  public TaskReport report() {
    return read();
  }

  private TaskReportView read() {
    synchronized (lock) {
      require("read", State.RUNNING, State.STOPPED);
      return new TaskReportView(last != null ? last.reading : recorder.read(false));
    }
  }

  private Optional<TaskReading> readIfRunning() {
    synchronized (lock) {
      return state == State.RUNNING ? Optional.of(recorder.read(false)) : Optional.empty();
    }
  }

  @Override
  public void print(Appendable out, View view, Style style) {
    Objects.requireNonNull(out, "out");
    Objects.requireNonNull(view, "view");
    Objects.requireNonNull(style, "style");
    try {
      out.append(read().asText(view, style));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Task created() {
    TaskHandle task;
    try {
      task = new TaskHandle(new ReportedTask(recorder));
    } catch (Throwable failure) {
      Failures.inProbe(failure);
      return lostTask;
    }
    task.record(TaskEvent.CREATE);
    return task;
  }

  @Override
  public String toString() {
    return "task profiler \"" + name + "\", " + state.name().toLowerCase(Locale.ROOT);
  }
}
