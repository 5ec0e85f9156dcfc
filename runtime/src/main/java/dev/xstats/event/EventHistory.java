package dev.xstats.event;

import dev.xstats.host.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The newest events of all threads, for a timeline in ring mode. EventRecords reach it as they
 * leave a thread's ring, under this object's lock, so each thread's stay in order whether the
 * writer moves them or, having no room, the thread itself does. Nothing under the lock waits for a
 * file.
 *
 * <p>Of the records that it overwrites it keeps the begins of spans that are still open.
 */
public final class EventHistory {
  /** What is overwritten at a time is at most this share of the whole. */
  private static final int LEAST_CHUNKS = 16;

  /** Bounds what threads leave behind that die inside a span. */
  private static final int MOST_THREADS_IN_OLD_SPANS = 65_536;

  /**
   * The events of one moment.
   *
   * @param overwritten how many earlier ones are not among them
   * @param lastOverwritten if there are any, the clock's reading at the latest of those
   */
  public record Contents(List<EventCursor> batches, long overwritten, long lastOverwritten) {}

  private final EventNames names;
  private final int chunkWords;
  private final long mostChunks;
  private final Deque<Batch> full = new ArrayDeque<>();
  private final Map<Long, OpenSpans> oldSpans = new LinkedHashMap<>();
  private OpenSpans spare = new OpenSpans();
  private Batch filling;
  private long evicted;
  private long lastEvicted = Clock.nanos();

  /** How many of the oldest chunks have been handed out, and so must not be filled again. */
  private int lent;

  EventHistory(long bytes, EventNames names) {
    this.names = names;
    long words = bytes / Long.BYTES;
    long share = Long.highestOneBit(words / LEAST_CHUNKS);
    chunkWords = (int) Math.max(Ring.LEAST_WORDS, Math.min(Batch.USUAL_WORDS, share));
    mostChunks = Math.max(2, words / chunkWords);
    filling = new Batch(chunkWords);
  }

  /** Takes the records of a ring that lie before {@code end}. */
  synchronized void take(Ring ring, long end) {
    while (!ring.moveTo(filling, end)) {
      turnOver();
    }
  }

  /** Does {@link Ring#moveTo}, and keeps a copy of what was moved. */
  synchronized boolean moveAndKeep(Ring ring, Batch batch, long end) {
    int from = batch.length;
    boolean movedAll = ring.moveTo(batch, end);
    while ((from += filling.add(batch.words, from, batch.length)) < batch.length) {
      turnOver();
    }
    return movedAll;
  }

  private void turnOver() {
    Batch next = null;
    if (full.size() + 1 >= mostChunks) {
      keepOpenSpans(full.getFirst());
      Batch oldest = full.removeFirst();
      evicted += oldest.events;
      if (lent > 0) {
        lent--;
      } else {
        oldest.clear();
        next = oldest;
      }
    }
    next = next != null ? next : new Batch(chunkWords);
    full.addLast(filling);
    filling = next;
  }

  /** Running out of stack part-way does no harm: a second pass leaves the same spans open. */
  private void keepOpenSpans(Batch chunk) {
    long[] words = chunk.words;
    int at = 0;
    while (at < chunk.length) {
      long thread = words[at + EventRecords.THREAD];
      OpenSpans known = oldSpans.get(thread);
      spare.clear();
      OpenSpans open = known != null ? known : spare;
      while (at < chunk.length && words[at + EventRecords.THREAD] == thread) {
        follow(words, at, open);
        lastEvicted += Math.max(0, words[at + EventRecords.NANOS] - lastEvicted);
        at += EventRecords.length(words[at]);
      }
      if (open.size() == 0) {
        oldSpans.remove(thread);
      } else if (known == null) {
        spare = new OpenSpans();
        oldSpans.put(thread, open);
      }
    }
    while (oldSpans.size() > MOST_THREADS_IN_OLD_SPANS) {
      oldSpans.remove(oldSpans.keySet().iterator().next());
    }
  }

  private static void follow(long[] words, int at, OpenSpans open) {
    int kind = EventRecords.kind(words[at]);
    long key = words[at + EventRecords.PAYLOAD];
    if (kind == EventRecords.BEGIN || (kind == EventRecords.END && !open.popIf(key))) {
      open.removeFrom(open.firstEndedBy(key), SpanKeys.family(key));
      if (kind == EventRecords.BEGIN) {
        open.push(
            key,
            EventRecords.shortest(words[at]),
            words[at + EventRecords.NANOS],
            EventRecords.NO_CPU);
      }
    }
  }

  /** What it holds now, which later events leave as it is. */
  public synchronized Contents contents() {
    Batch begins = oldBegins();
    Batch newest = new Batch(chunkWords);
    newest.add(filling.words, 0, filling.length);
    List<EventCursor> batches = new ArrayList<>();
    batches.add(new EventCursor(begins, names, true));
    full.forEach(chunk -> batches.add(new EventCursor(chunk, names, true)));
    batches.add(new EventCursor(newest, names, true));
    lent = full.size();
    return new Contents(batches, evicted - begins.events, lastEvicted);
  }

  private Batch oldBegins() {
    int spans = oldSpans.values().stream().mapToInt(OpenSpans::size).sum();
    Batch begins = new Batch(EventRecords.SHORTEST * spans);
    oldSpans.forEach(
        (thread, open) -> {
          for (int i = 0; i < open.size(); i++) {
            begins.words[begins.length] = open.subject(i);
            begins.words[begins.length + EventRecords.NANOS] = open.nanos(i);
            begins.words[begins.length + EventRecords.THREAD] = thread;
            begins.words[begins.length + EventRecords.PAYLOAD] = open.key(i);
            begins.length += EventRecords.SHORTEST;
            begins.events++;
          }
        });
    return begins;
  }
}
