package dev.xstats.event;

import dev.xstats.host.Daemons;
import dev.xstats.host.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A queue of records with one producer, or several under its lock, and one consumer. The producer
 * writes a record and then releases {@code tail}; the consumer copies records and then sets {@code
 * head}. A producer that runs out of stack part-way has published nothing.
 */
final class Ring {
  /** A power of two that holds the longest message. */
  static final int LEAST_WORDS = 512;

  /** An array of arguments has at least this length. */
  static final int FEW_WORDS = 8;

  private static final VarHandle TAIL =
      Handles.field(MethodHandles.lookup(), Ring.class, "tail", long.class);

  private final long[] words;
  private long tail;

  /** How far the producer may go without looking at {@code head}. */
  private long limit;

  private volatile long head;
  private volatile boolean awaited;

  /** The larger ring that the producer has moved on to. */
  volatile @Nullable Ring next;

  Ring(int capacity) {
    words = new long[capacity];
  }

  int capacity() {
    return words.length;
  }

  // The producer's side.

  /** Whether the record fits, as far as the last {@link #reserve} showed. */
  boolean hasRoom(long header) {
    return tail + EventRecords.length(header) <= limit;
  }

  /** Whether the record fits in the first {@code allowed} words after the consumer's place. */
  boolean reserve(long header, int allowed) {
    limit = head + allowed;
    return hasRoom(header);
  }

  void put(
      long header,
      long nanos,
      long thread,
      long position,
      long value,
      long extra,
      @Nullable String text,
      long @Nullable [] arguments) {
    long[] out = words;
    int mask = out.length - 1;
    int at = (int) tail;
    int length = EventRecords.length(header);
    out[at & mask] = header;
    out[(at + EventRecords.NANOS) & mask] = nanos;
    out[(at + EventRecords.THREAD) & mask] = thread;
    out[(at + EventRecords.POSITION) & mask] = position;
    out[(at + EventRecords.PAYLOAD) & mask] = value;
    if (length > EventRecords.SHORTEST) {
      out[(at + EventRecords.EXTRA) & mask] = extra;
    }
    if (text != null) {
      EventRecords.putText(out, mask, at + EventRecords.textStart(header), text);
    }
    if (arguments != null) {
      putWords((at + EventRecords.EXTRA) & mask, arguments, length - EventRecords.EXTRA);
    }
    TAIL.setRelease(this, tail + length);
  }

  private void putWords(int start, long[] source, int count) {
    // The JIT makes a short copy of constant length a few moves. The extra words land in free room.
    if (count <= FEW_WORDS
        && start + FEW_WORDS <= words.length
        && tail + EventRecords.EXTRA + FEW_WORDS <= limit) {
      System.arraycopy(source, 0, words, start, FEW_WORDS);
      return;
    }
    int beforeEnd = Math.min(count, words.length - start);
    System.arraycopy(source, 0, words, start, beforeEnd);
    if (beforeEnd < count) {
      System.arraycopy(source, beforeEnd, words, 0, count - beforeEnd);
    }
  }

  /** Waits a while for the record to fit. */
  synchronized void awaitRoom(long header, long millis) {
    awaited = true;
    if (!reserve(header, words.length)) {
      Daemons.waitOn(this, millis);
    }
  }

  // The consumer's side.

  long published() {
    return (long) TAIL.getAcquire(this);
  }

  boolean isEmpty() {
    return head == published();
  }

  /** Moves the records before {@code end} as far as the batch has room; true if all are moved. */
  boolean moveTo(Batch batch, long end) {
    long from = head;
    long to = from < end ? from + batch.add(words, from, end) : from;
    if (to > from) {
      head = to;
      if (awaited) {
        wakeProducers();
      }
    }
    return to >= end;
  }

  private synchronized void wakeProducers() {
    awaited = false;
    notifyAll();
  }
}
