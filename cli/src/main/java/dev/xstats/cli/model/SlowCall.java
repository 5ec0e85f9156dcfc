package dev.xstats.cli.model;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A call, task or timer that was slow, with what is known of why. Times are nanoseconds. A caller
 * that did little but wait for one slow call stands for both.
 *
 * @param threadId Java's id of its thread, also where that is virtual
 * @param isOpen whether it had not ended when the record did
 * @param cpuNanos negative if it is not known
 * @param annotations its own, and those of the spans around it and of those that it stands for
 * @param callers the spans around it, innermost first
 * @param inside where its time went, most first
 * @param pauses those of the JVM that it overlaps, cut to it, longest first
 * @param look the latest at its thread while it was open
 */
public record SlowCall(
    TimelineThread thread,
    long threadId,
    SpanName name,
    long start,
    long length,
    boolean isOpen,
    long cpuNanos,
    Cause cause,
    List<EventDetails.Argument> annotations,
    List<SpanName> callers,
    List<Part> inside,
    List<Pause> pauses,
    @Nullable Look look) {

  /** Why a call was slow. */
  public enum Cause {
    PAUSE("paused by the JVM"),
    LOCK("waiting for a lock"),
    SLEEP("sleeping"),
    WAIT("waiting for another thread"),
    NATIVE("in I/O or native code"),
    RUNNING("running"),
    CALLEES("in the calls that it made"),
    UNKNOWN("cause not seen");

    public final String words;

    Cause(String words) {
      this.words = words;
    }
  }

  /** A call's own time, or all of those of one name that it made. */
  public record Part(SpanName name, long nanos) {}

  /** A pause of a rank's JVM. */
  public record Pause(int rank, long start, long length, String cause) {}

  /**
   * What a thread was doing in a call that had been open for some time.
   *
   * @param lock empty, as is {@code owner}, if there was none or the JVM did not tell
   * @param stack innermost first
   */
  public record Look(
      long time,
      String call,
      long open,
      String state,
      String lock,
      String owner,
      List<String> stack) {}

  /**
   * The slow calls of a run.
   *
   * @param longest longest first
   * @param count how many there were in all
   * @param threshold 0 if a span was slow at over five times the mean of its name
   * @param pauses the JVMs' longest
   * @param isEstimate whether calls were timed by ticks
   */
  public record Found(
      List<SlowCall> longest, long count, long threshold, List<Pause> pauses, boolean isEstimate) {
    /**
     * Adds the calls of an older dump, which may have some of the same. The count is then a least.
     */
    public Found plus(Found older, int limit) {
      Map<List<Object>, SlowCall> both = new LinkedHashMap<>();
      Stream.concat(longest.stream(), older.longest.stream())
          .forEach(
              call ->
                  both.putIfAbsent(
                      List.of(call.thread.rank(), call.threadId, call.start, call.name), call));
      return new Found(
          both.values().stream()
              .sorted(Comparator.comparingLong(SlowCall::length).reversed())
              .limit(limit)
              .toList(),
          Math.max(Math.max(count, older.count), count + both.size() - longest.size()),
          threshold,
          pauses,
          isEstimate);
    }
  }

  public long end() {
    return start + length;
  }

  public long pausedNanos() {
    return pauses.stream().mapToLong(Pause::length).sum();
  }
}
