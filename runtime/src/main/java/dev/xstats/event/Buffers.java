package dev.xstats.event;

import dev.xstats.host.ThreadRecord;
import dev.xstats.host.ThreadRecords;
import dev.xstats.host.Threads;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Shares out {@code BUFFERSIZE}. A quarter goes to rings that threads share under a lock: virtual
 * threads, and platform threads that come when the rest is spent. Another is left for the writer's
 * working space and the threads' bookkeeping. From the rest each platform thread gets a small ring
 * of its own, which grows if the thread is busy, but only while half is left for newcomers.
 */
final class Buffers {
  private static final int MOST_SHARED_RINGS = 16;
  private static final int MOST_WORDS_IN_A_RING = 1 << 18;

  /** A list of its own, since the writer must be able to walk it on a full heap. */
  private final AtomicReference<@Nullable Producer> newest = new AtomicReference<>();

  private final AtomicReferenceArray<@Nullable Ring> shared;
  private final int sharedRingWords;
  private final long ownWords;
  private final AtomicLong ownWordsInUse = new AtomicLong();

  /** Set while there is a timeline. */
  private volatile @Nullable ThreadNames threadNames;

  /** Set while there is a timeline in ring mode. */
  volatile @Nullable EventHistory history;

  Buffers(long bytes) {
    long words = bytes / Long.BYTES;
    long quarter = Long.highestOneBit(words / 4);
    int rings = (int) Math.min(MOST_SHARED_RINGS, quarter / Ring.LEAST_WORDS);
    shared = new AtomicReferenceArray<>(rings);
    sharedRingWords = (int) Math.min(MOST_WORDS_IN_A_RING, quarter / rings);
    ownWords = words - words / 4 - (long) rings * sharedRingWords;
  }

  /** The current thread's producer, or null if it is virtual. */
  @Nullable Producer producer() {
    return Threads.isVirtual(Thread.currentThread()) ? null : producerOf(ThreadRecords.current());
  }

  /** The producer of the current thread's record, or null if that thread is virtual. */
  @Nullable Producer producerOf(ThreadRecord thread) {
    return thread.producer instanceof Producer own && own.buffers == this
        ? own
        : thread.isVirtual ? null : admit(thread);
  }

  private Producer admit(ThreadRecord thread) {
    Producer producer = new Producer(this, thread);
    Producer before;
    do {
      before = newest.get();
      producer.older = before;
    } while (!newest.compareAndSet(before, producer));
    ThreadNames names = threadNames;
    if (names != null) {
      names.add(producer.threadId, producer.threadName);
    }
    thread.producer = producer;
    return producer;
  }

  /** Keeps the names of the threads that trace, those that already do included; null for none. */
  void keepNamesIn(@Nullable ThreadNames names) {
    threadNames = names;
    for (Producer each = newest.get(); names != null && each != null; each = each.older) {
      names.add(each.threadId, each.threadName);
    }
  }

  boolean isWriterThread() {
    ThreadRecord thread = ThreadRecords.currentIfAny();
    return thread != null && thread.producer instanceof Producer own && own.isWriter;
  }

  /** The shared ring of a thread. It is always the same one, which keeps its events in order. */
  Ring sharedRing(long threadId) {
    int index = (int) threadId & (shared.length() - 1);
    if (shared.get(index) == null) {
      synchronized (shared) {
        if (shared.get(index) == null) {
          shared.set(index, new Ring(sharedRingWords));
        }
      }
    }
    return Objects.requireNonNull(shared.get(index));
  }

  /** Gives a producer its first ring, if there is memory and that cannot reorder its events. */
  void offerRing(Producer producer) {
    if (ownWordsInUse.get() + Ring.LEAST_WORDS <= ownWords
        && (!producer.hasShared || sharedRing(producer.threadId).isEmpty())) {
      Ring ring = allocate(Ring.LEAST_WORDS, ownWords);
      producer.oldest = ring;
      producer.ring = ring;
    }
  }

  /**
   * Moves a producer to a larger ring, if there is memory, and returns the ring that it now has.
   */
  Ring grow(Producer producer, Ring ring) {
    int capacity = ring.capacity() * 2;
    Ring larger = capacity <= MOST_WORDS_IN_A_RING ? allocate(capacity, ownWords / 2) : null;
    if (larger == null) {
      return ring;
    }
    ring.next = larger;
    producer.ring = larger;
    return larger;
  }

  private @Nullable Ring allocate(int capacity, long ceiling) {
    if (ownWordsInUse.get() + capacity > ceiling) {
      return null;
    }
    // Made before it is paid for, so that a full heap leaves the account as it was.
    Ring ring = new Ring(capacity);
    long used;
    do {
      used = ownWordsInUse.get();
      if (used + capacity > ceiling) {
        return null;
      }
    } while (!ownWordsInUse.compareAndSet(used, used + capacity));
    return ring;
  }

  /**
   * Hands every ring to the writer, a thread's older rings first, and frees those that are done.
   *
   * @param drain empties a ring up to its present end; false ends the pass
   */
  boolean drainAll(Predicate<Ring> drain) {
    Producer kept = null;
    for (Producer producer = newest.get(); producer != null; producer = producer.older) {
      // Read before draining, so that no event can come afterwards.
      boolean ended = producer.thread.hasEnded();
      if (!drainOwn(producer, ended, drain)) {
        return false;
      }
      if (!ended || !unlist(producer, kept)) {
        kept = producer;
      }
    }
    for (int i = 0; i < shared.length(); i++) {
      Ring ring = shared.get(i);
      if (ring != null && !drain.test(ring)) {
        return false;
      }
    }
    return true;
  }

  private boolean drainOwn(Producer producer, boolean ended, Predicate<Ring> drain) {
    Ring ring = producer.oldest;
    while (ring != null) {
      // Read before draining, so that no event can come afterwards.
      Ring next = ring.next;
      if (!drain.test(ring)) {
        return false;
      }
      if (next == null && !ended) {
        return true;
      }
      producer.oldest = next;
      ownWordsInUse.addAndGet(-ring.capacity());
      ring = next;
    }
    if (ended) {
      producer.ring = null;
    }
    return true;
  }

  /** Takes out a producer whose thread has ended; false if a newcomer got in the way. */
  private boolean unlist(Producer producer, @Nullable Producer newer) {
    ThreadNames names = threadNames;
    if (names != null) {
      names.retire(producer.threadId);
    }
    if (newer == null) {
      return newest.compareAndSet(producer, producer.older);
    }
    newer.older = producer.older;
    return true;
  }
}
