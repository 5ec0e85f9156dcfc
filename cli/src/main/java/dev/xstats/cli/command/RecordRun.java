package dev.xstats.cli.command;

import dev.xstats.agent.RecordFolder;
import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.RunFindings;
import dev.xstats.cli.read.RecordedJvm;
import dev.xstats.cli.read.RecordedJvm.Status;
import dev.xstats.cli.render.Page;
import dev.xstats.cli.render.RecordSummary;
import dev.xstats.text.Escapes;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One run of {@code xstats record}, from the start of the recording to its page. */
final class RecordRun implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(20);
  private static final Duration LEAVE_LIMIT = Duration.ofMinutes(2);

  private final Streams streams;
  private final RunFolder folder;
  private final long limitNanos;
  private final StopSignal stopSignal = new StopSignal(Duration.ofMinutes(10));
  private final Set<String> warnedOf = new HashSet<>();

  @FunctionalInterface
  private interface Condition {
    boolean holds() throws IOException;
  }

  RecordRun(Streams streams, RunFolder folder, @Nullable Duration limit) {
    this.streams = streams;
    this.folder = folder;
    streams.omit(Notices.OF_TICKS);
    streams.omit(Notices.OF_THRESHOLD);
    limitNanos = limit == null ? Long.MAX_VALUE : limit.toNanos();
  }

  /** Records a running JVM, and returns the exit status. */
  int attach(long pid, Map<String, String> request) throws IOException {
    try (RecordedJvm jvm = RecordedJvm.attach(pid, request)) {
      boolean isStopped =
          waitWhile(() -> jvm.isRecording() && jvm.status().isEmpty(), Long.MAX_VALUE, null);
      Optional<Status> begun = jvm.status();
      if (begun.isPresent() && !isStopped) {
        if (begun.get().runtimes() == 0
            && !request.containsKey(RecordFolder.METHODS)
            && !request.containsKey(RecordFolder.ARGUMENTS)) {
          finish(jvm, pid);
          throw nothingRecorded("process " + pid);
        }
        streams.say(
            "recording process " + pid + ", with " + classes(begun.get()) + "; Ctrl-C stops");
        warnOf(jvm);
        waitWhile(jvm::isRecording, limitNanos, jvm);
      }
      finish(jvm, pid);
      String summary = collect(jvm, pid, "process " + pid);
      streams.write(null, out -> out.write(summary));
      return 0;
    }
  }

  /** Records a child, whose streams are this process's, and returns its exit status. */
  int launch(List<String> command, Map<String, String> request) throws IOException {
    try (RecordedJvm jvm = RecordedJvm.prepare(request)) {
      Process child = withAgent(command, jvm.agentOption()).inheritIO().start();
      boolean isStopped = waitWhile(child::isAlive, limitNanos, null);
      try {
        finish(jvm, child.pid());
        if (isStopped) {
          // Ctrl-C reaches the child by itself, but a signal that was sent to this process does
          // not.
          child.destroy();
        }
        // Stdout is the child's.
        streams.tell(collect(jvm, child.pid(), command.get(0)));
      } catch (BadInputException nothing) {
        streams.say(String.valueOf(nothing.getMessage()));
      }
      return exitStatusOf(child);
    }
  }

  /** A script cannot be given the option, so the JVM that it starts finds it in a variable. */
  private static ProcessBuilder withAgent(List<String> command, String option) {
    ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(command));
    if (command.get(0).matches("(.*[/\\\\])?java(\\.exe)?")) {
      builder.command().add(1, option);
    } else {
      builder
          .environment()
          .merge("JAVA_TOOL_OPTIONS", '"' + option + '"', (old, ours) -> old + " " + ours);
    }
    return builder;
  }

  private int exitStatusOf(Process child) throws IOException {
    if (waitWhile(child::isAlive, Long.MAX_VALUE, null)) {
      child.destroy();
    }
    return child.onExit().join().exitValue();
  }

  /**
   * Waits, for no longer than a limit, and returns whether a signal cut that short.
   *
   * @param shown the JVM whose progress a terminal is to show
   */
  private boolean waitWhile(Condition condition, long nanos, @Nullable RecordedJvm shown)
      throws IOException {
    long start = System.nanoTime();
    while (condition.holds() && System.nanoTime() - start < nanos) {
      if (shown != null && streams.isOnTerminal()) {
        long seconds = Duration.ofNanos(System.nanoTime() - start).toSeconds();
        String of = nanos == Long.MAX_VALUE ? "" : " of " + Duration.ofNanos(nanos).toSeconds();
        shown
            .status()
            .ifPresent(
                status -> streams.show("Recording: " + seconds + of + " s, " + classes(status)));
      }
      if (stopSignal.comesWithin(POLL.toNanos())) {
        return true;
      }
    }
    return false;
  }

  private static String classes(Status status) {
    return status.wovenClasses() + (status.wovenClasses() == 1 ? " class" : " classes") + " woven";
  }

  private void finish(RecordedJvm jvm, long pid) throws IOException {
    jvm.stop();
    long start = System.nanoTime();
    while (jvm.isRecording()) {
      if (System.nanoTime() - start > LEAVE_LIMIT.toNanos()) {
        throw new BadInputException(
            "process "
                + pid
                + " has not finished its files; if it is paused, it will end the"
                + " recording when it wakes");
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
    warnOf(jvm);
  }

  private void warnOf(RecordedJvm jvm) throws IOException {
    for (String warning : jvm.status().map(Status::warnings).orElse(List.of())) {
      if (warnedOf.add(warning)) {
        streams.add(Escapes.oneLine(warning));
      }
    }
  }

  /** Takes the files, makes their page, and returns the summary. */
  private String collect(RecordedJvm jvm, long pid, String whose) throws IOException {
    List<List<Path>> written = jvm.files();
    if (written.isEmpty()) {
      throw jvm.status().isEmpty()
          ? new BadInputException(whose + " started no JVM of Java 17 or later")
          : warnedOf.isEmpty()
              ? nothingRecorded(whose)
              : new BadInputException("nothing was recorded");
    }
    List<Path> files = folder.replaceWith(written, pid);
    List<String> names = files.stream().map(Path::toString).toList();
    RunFindings findings =
        ReportCommand.read(names, folder.path().toString(), true, inputs -> {}, streams);
    streams.write(folder.page(), out -> Page.write(findings, null, out));
    StringWriter summary = new StringWriter();
    RecordSummary.write(findings, folder.page(), summary);
    return summary.toString();
  }

  private static BadInputException nothingRecorded(String whose) {
    return new BadInputException(
        whose
            + " has used no probe of XStats; name what to profile, as in --methods 'com.acme.**'");
  }

  @Override
  public void close() {
    stopSignal.close();
  }
}
