package dev.xstats.event;

import dev.xstats.host.ThreadMap;
import dev.xstats.host.Threads;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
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

  /**
   * A cache of {@link #producers}, in which a race costs only a miss. It is static because a
   * constant array spares each event four dependent loads, all of which the clock read waits for.
   */
  private static final @Nullable Producer[] SLOTS = new Producer[4096];

  private final ThreadMap<Producer> producers = new ThreadMap<>(1024);
  private final AtomicReferenceArray<@Nullable Ring> shared;
  private final int sharedRingWords;
  private final long ownWords;
  private final AtomicLong ownWordsInUse = new AtomicLong();

  /** Saves the writer from listing the producers on every pass. */
  private volatile boolean producersChanged;

  private List<Producer> listed = List.of();

  /** Set before the first event of a run that has a timeline. */
  volatile @Nullable ThreadNames threadNames;

  /** Set before the first event of a run whose timeline is a ring. */
  volatile @Nullable History history;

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
    Thread thread = Thread.currentThread();
    Producer producer = SLOTS[slotOf(Threads.idHint(thread))];
    if (producer != null && producer.owner == thread && producer.buffers == this) {
      return producer;
    }
    return Threads.isVirtual(thread) ? null : lookUp(thread);
  }

  private static int slotOf(long threadId) {
    return (int) threadId & (SLOTS.length - 1);
  }

  private Producer lookUp(Thread thread) {
    Producer producer = producers.get(thread);
    if (producer == null) {
      producer = admit();
    }
    if (SLOTS[slotOf(producer.threadId)] == null) {
      SLOTS[slotOf(producer.threadId)] = producer;
    }
    return producer;
  }

  private Producer admit() {
    Producer producer = new Producer(this);
    ThreadNames names = threadNames;
    if (names != null) {
      names.add(producer.threadId, producer.owner.getName());
    }
    try {
      producers.add(producer);
    } finally {
      producersChanged = true;
    }
    return producer;
  }

  boolean isWriterThread() {
    Producer producer = producers.get(Thread.currentThread());
    return producer != null && producer.isWriter;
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
    long used;
    do {
      used = ownWordsInUse.get();
      if (used + capacity > ceiling) {
        return null;
      }
    } while (!ownWordsInUse.compareAndSet(used, used + capacity));
    return new Ring(capacity);
  }

  /**
   * Hands every ring to the writer, a thread's older rings first, and frees those that are done.
   *
   * @param drain empties a ring up to its present end; false ends the pass
   */
  boolean drainAll(Predicate<Ring> drain) {
    if (producersChanged) {
      producersChanged = false;
      producers.removeIf(producer -> producer.retired);
      listed = producers.values();
    }
    for (Producer producer : listed) {
      if (!drainOwn(producer, drain)) {
        return false;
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

  private boolean drainOwn(Producer producer, Predicate<Ring> drain) {
    // Both this and a ring's successor are read before draining, so nothing can come after it.
    boolean ended = !producer.owner.isAlive();
    Ring ring = producer.oldest;
    while (ring != null) {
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
      SLOTS[slotOf(producer.threadId)] = null;
      ThreadNames names = threadNames;
      if (names != null) {
        names.retire(producer.threadId);
      }
      producer.retired = true;
      producersChanged = true;
    }
    return true;
  }
}
