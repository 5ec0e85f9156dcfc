package dev.xstats.event;

import dev.xstats.config.Letters;
import dev.xstats.config.Mask;
import dev.xstats.config.TraceSettings;
import dev.xstats.host.Gate;
import dev.xstats.host.GlobalGates;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The trace mask and the sinks, and the gates that follow from both: with no sink, all are shut.
 */
public final class Tracer {
  private final Pipeline pipeline;
  private final boolean tracesLocal;
  private final Gate messageGate;
  private final Gate callerGate;
  private final List<WeakReference<TracedTable>> tables = new ArrayList<>();

  /** Null until a setting or the program chooses one. */
  private @Nullable Mask chosenMask;

  private int sinks;
  private boolean hasTimeline;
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

  /** Adds a table and sets its gates. */
  public synchronized void add(TracedTable table) {
    tables.removeIf(entry -> entry.refersTo(null));
    tables.add(new WeakReference<>(table));
    apply(table);
  }

  /** The mask that was chosen; until then, everything if there is a sink. */
  public synchronized Mask mask() {
    if (chosenMask != null) {
      return chosenMask;
    }
    return isHeard() ? Mask.ALL : Mask.NONE;
  }

  /** Switches every table, and those loaded later. */
  public synchronized void setMask(Mask mask) {
    chosenMask = mask;
    applyAll();
  }

  /** Adds sinks, which get the events traced from now on. */
  public void addSinks(List<Outlet> outlets) {
    flush();
    pipeline.outflow().add(outlets);
    synchronized (this) {
      sinks += outlets.size();
      applyAll();
    }
  }

  /** Removes a sink, after giving it all that was traced before. */
  public void removeSink(Outlet outlet) {
    synchronized (this) {
      sinks--;
      applyAll();
    }
    flush();
    pipeline.outflow().remove(outlet);
    flush();
  }

  /** Opens the gates for a timeline, which is a sink or else the pipeline's history. */
  public void startTimeline(List<Outlet> outlets) {
    pipeline.outflow().add(outlets);
    synchronized (this) {
      hasTimeline = true;
      applyAll();
    }
  }

  /** Ends the timeline, after giving it all that was traced before. */
  public void endTimeline(List<Outlet> outlets) {
    synchronized (this) {
      hasTimeline = false;
      applyAll();
    }
    flush();
    outlets.forEach(pipeline.outflow()::remove);
  }

  private boolean isHeard() {
    return sinks > 0 || hasTimeline;
  }

  /** Waits until all that was traced before has been written, or counted as dropped. */
  public void flush() {
    pipeline.outflow().flush();
  }

  /** Shuts every gate for good. */
  public synchronized void stop() {
    stopped = true;
    applyAll();
  }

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

  private void apply(TracedTable table) {
    table.apply(lettersOf(mask().lettersFor(table.name())), tracesLocal);
  }

  private int lettersOf(int masked) {
    return isHeard() && !stopped ? masked | Letters.UNMASKED : Letters.NONE;
  }

  /** Traces a message of no table. */
  public void message(char category, @Nullable String text, @Nullable String file, int line) {
    pipeline.putMessage(Letters.normalize(category), text, withPositions, file, line);
  }
}
