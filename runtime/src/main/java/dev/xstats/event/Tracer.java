package dev.xstats.event;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.config.Letters;
import dev.xstats.config.Mask;
import dev.xstats.config.TraceSettings;
import dev.xstats.host.Gate;
import dev.xstats.host.GlobalGates;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The trace mask and the sinks, and the gates that follow from both: with no sink, all are shut.
 */
public final class Tracer {
  /**
   * What a sink or a timeline asks for.
   *
   * @param mask empty to follow the chosen one
   * @param keepNanos the length under which it wants no span; 0 if it wants all
   */
  public record Request(Optional<Mask> mask, long keepNanos) {}

  private final Request ofProcess;
  private final Pipeline pipeline;
  private final boolean tracesLocal;
  private final Gate messageGate;
  private final Gate callerGate;

  @GuardedBy("this")
  private final List<WeakReference<TracedTable>> tables = new ArrayList<>();

  /** Null until a setting or the program chooses one. */
  @GuardedBy("this")
  private @Nullable Mask chosenMask;

  @GuardedBy("this")
  private final Map<AttachedSink, Request> sinks = new HashMap<>();

  /** By any object that stands for the timeline. */
  @GuardedBy("this")
  private final Map<Object, Request> timelines = new HashMap<>();

  /** What lets events through. Every sink gets all that any of them does. */
  @GuardedBy("this")
  private List<Mask> masks = List.of();

  @GuardedBy("this")
  private boolean stopped;

  private volatile boolean withPositions;

  /**
   * Makes a tracer.
   *
   * @param messageGate for messages of no table
   * @param callerGate open while any event may carry a source line
   */
  public Tracer(TraceSettings settings, Gate messageGate, Gate callerGate) {
    this.pipeline = new Pipeline(settings.bufferBytes(), settings.waitsForRoom());
    this.tracesLocal = settings.tracesLocal();
    this.ofProcess = new Request(Optional.empty(), settings.thresholds().keepNanos());
    this.chosenMask = settings.mask().orElse(null);
    this.messageGate = messageGate;
    this.callerGate = callerGate;
    if (settings.flushesEachEvent()) {
      pipeline.flushEachEvent();
    }
  }

  /** Where events go. */
  public Pipeline pipeline() {
    return pipeline;
  }

  /** Adds a table, unless that was done before, and sets its gates. */
  public synchronized void add(TracedTable table) {
    tables.removeIf(entry -> entry.refersTo(null) || entry.refersTo(table));
    tables.add(new WeakReference<>(table));
    apply(table);
  }

  /** The mask that was chosen; until then, everything if there is a sink. */
  public synchronized Mask mask() {
    return chosenMask != null || isHeard() ? maskWithASink() : Mask.NONE;
  }

  /** The mask that holds while there is a sink. */
  public synchronized Mask maskWithASink() {
    return chosenMask != null ? chosenMask : Mask.ALL;
  }

  /** Switches every table, and those loaded later. */
  public synchronized void setMask(Mask mask) {
    chosenMask = mask;
    applyAll();
  }

  /** Adds sinks, which get the events traced from now on. */
  public void addSinks(List<AttachedSink> attachedSinks) {
    addSinks(attachedSinks, ofProcess);
  }

  /** Adds sinks, and traces what they ask for. */
  public void addSinks(List<AttachedSink> attachedSinks, Request request) {
    flush();
    pipeline.dispatcher().add(attachedSinks);
    synchronized (this) {
      attachedSinks.forEach(sink -> sinks.put(sink, request));
      applyAll();
    }
  }

  /** Removes sinks, after giving them all that was traced before. */
  public void removeSinks(List<AttachedSink> attachedSinks) {
    synchronized (this) {
      attachedSinks.forEach(sinks::remove);
      applyAll();
    }
    flush();
    attachedSinks.forEach(pipeline.dispatcher()::remove);
    flush();
  }

  /** Opens the gates for a timeline, which is a sink or else the pipeline's history. */
  public void startTimeline(Object timeline, List<AttachedSink> attachedSinks, Request request) {
    flush();
    pipeline.dispatcher().add(attachedSinks);
    synchronized (this) {
      timelines.put(timeline, request);
      applyAll();
    }
  }

  /** Ends the timeline, after giving it all that was traced before. */
  public void endTimeline(Object timeline, List<AttachedSink> attachedSinks) {
    synchronized (this) {
      timelines.remove(timeline);
      applyAll();
    }
    flush();
    attachedSinks.forEach(pipeline.dispatcher()::remove);
  }

  /** Whether there is a sink or a timeline. */
  public synchronized boolean isHeard() {
    return !sinks.isEmpty() || !timelines.isEmpty();
  }

  /** Waits until all that was traced before has been written, or counted as dropped. */
  public void flush() {
    pipeline.dispatcher().flush();
  }

  /** Shuts every gate for good. */
  public synchronized void stop() {
    stopped = true;
    applyAll();
  }

  @GuardedBy("this")
  private void applyAll() {
    List<Mask> wanted = new ArrayList<>();
    List<Request> requests = new ArrayList<>(sinks.values());
    requests.addAll(timelines.values());
    long keepNanos = Long.MAX_VALUE;
    for (Request request : requests) {
      wanted.add(request.mask().orElse(maskWithASink()));
      keepNanos = Math.min(keepNanos, request.keepNanos());
    }
    if (!requests.isEmpty()) {
      pipeline.slow.keepFrom(keepNanos);
    }
    masks = stopped ? List.of() : wanted;
    int letters = lettersOf(Mask::letters);
    withPositions = Letters.contains(letters, 'N');
    callerGate.set(Letters.contains(lettersOf(Mask::lettersOfAnyScope), 'N'));
    messageGate.setLetters(letters);
    GlobalGates.TIMELINE.setLetters(timelines.isEmpty() ? Letters.NONE : letters);
    for (WeakReference<TracedTable> entry : tables) {
      TracedTable table = entry.get();
      if (table != null) {
        apply(table);
      }
    }
  }

  @GuardedBy("this")
  private void apply(TracedTable table) {
    table.apply(lettersOf(table::lettersOf), tracesLocal);
  }

  @GuardedBy("this")
  private int lettersOf(ToIntFunction<Mask> lettersIn) {
    int letters = Letters.NONE;
    for (Mask mask : masks) {
      letters |= lettersIn.applyAsInt(mask) | Letters.UNMASKED;
    }
    return letters;
  }

  /** Traces a message of no table, in the syntax of {@link java.util.Formatter}. */
  public void printf(
      char category, String format, @Nullable Object[] args, @Nullable String file, int line) {
    pipeline.putFormatted(Letters.normalize(category), format, args, withPositions, file, line);
  }

  /** Starts a message of no table whose format is a constant; null if it was dropped. */
  public @Nullable CopiedArguments beginMessage(char category, String format) {
    return pipeline.beginMessage(Letters.normalize(category), format, withPositions);
  }

  /** Traces a message of no table. */
  public void message(char category, @Nullable String text, @Nullable String file, int line) {
    pipeline.putMessage(Letters.normalize(category), text, withPositions, file, line);
  }
}
