package dev.xstats.event;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.config.Letters;
import dev.xstats.config.Mask;
import dev.xstats.config.TraceSettings;
import dev.xstats.host.Gate;
import dev.xstats.host.GlobalGates;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The trace mask and the sinks, and the gates that follow from both: with no sink, all are shut.
 */
public final class Tracer {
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
  private final Set<AttachedSink> sinks = new HashSet<>();

  @GuardedBy("this")
  private boolean hasTimeline;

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
    flush();
    pipeline.dispatcher().add(attachedSinks);
    synchronized (this) {
      sinks.addAll(attachedSinks);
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
  public void startTimeline(List<AttachedSink> attachedSinks) {
    flush();
    pipeline.dispatcher().add(attachedSinks);
    synchronized (this) {
      hasTimeline = true;
      applyAll();
    }
  }

  /** Ends the timeline, after giving it all that was traced before. */
  public void endTimeline(List<AttachedSink> attachedSinks) {
    synchronized (this) {
      hasTimeline = false;
      applyAll();
    }
    flush();
    attachedSinks.forEach(pipeline.dispatcher()::remove);
  }

  @GuardedBy("this")
  private boolean isHeard() {
    return !sinks.isEmpty() || hasTimeline;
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
    int letters = lettersOf(mask().letters());
    withPositions = Letters.contains(letters, 'N');
    callerGate.set(Letters.contains(lettersOf(mask().lettersOfAnyScope()), 'N'));
    messageGate.setLetters(letters);
    GlobalGates.TIMELINE.setLetters(hasTimeline ? letters : Letters.NONE);
    for (WeakReference<TracedTable> entry : tables) {
      TracedTable table = entry.get();
      if (table != null) {
        apply(table);
      }
    }
  }

  @GuardedBy("this")
  private void apply(TracedTable table) {
    table.apply(lettersOf(table.lettersOf(mask())), tracesLocal);
  }

  @GuardedBy("this")
  private int lettersOf(int masked) {
    return isHeard() && !stopped ? masked | Letters.UNMASKED : Letters.NONE;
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
