package dev.xstats.thread;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One value for each thread that adds one. Unlike a {@code ThreadLocal} it can be listed, survives
 * a pool that wipes its threads' locals, and leaves nothing in a thread that could keep a class
 * loader alive. No operation blocks: chains are immutable and replaced by compare-and-set.
 */
public final class ThreadMap<V> {
  private static final ClassValue<Boolean> OVERRIDES_ID =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return type.getMethod("getId").getDeclaringClass() != Thread.class;
          } catch (NoSuchMethodException | LinkageError cannotTell) {
            return true;
          }
        }
      };

  private record Entry<V>(Thread thread, V value, @Nullable Entry<V> next) {}

  private final AtomicReferenceArray<@Nullable Entry<V>> buckets;

  /** Makes a map with a fixed number of chains, a power of two. */
  public ThreadMap(int chains) {
    buckets = new AtomicReferenceArray<>(chains);
  }

  /** The value of {@code thread}, or null. */
  public @Nullable V get(Thread thread) {
    V value = find(bucketOf(thread), thread);
    if (value == null && thread.getClass() != Thread.class && OVERRIDES_ID.get(thread.getClass())) {
      for (int i = 0; i < buckets.length() && value == null; i++) {
        value = find(i, thread);
      }
    }
    return value;
  }

  private int bucketOf(Thread thread) {
    return (int) Threads.idHint(thread) & (buckets.length() - 1);
  }

  private @Nullable V find(int bucket, Thread thread) {
    for (Entry<V> entry = buckets.get(bucket); entry != null; entry = entry.next()) {
      if (entry.thread() == thread) {
        return entry.value();
      }
    }
    return null;
  }

  /** Adds the value of the current thread, which must have none. */
  public void add(V value) {
    Thread thread = Thread.currentThread();
    int bucket = bucketOf(thread);
    Entry<V> head;
    do {
      head = buckets.get(bucket);
    } while (!buckets.compareAndSet(bucket, head, new Entry<>(thread, value, head)));
  }

  /** Every value. */
  public List<V> values() {
    List<V> values = new ArrayList<>();
    for (int i = 0; i < buckets.length(); i++) {
      for (Entry<V> entry = buckets.get(i); entry != null; entry = entry.next()) {
        values.add(entry.value());
      }
    }
    return values;
  }

  /** Removes the values that {@code gone} accepts. */
  public void removeIf(BiPredicate<Thread, V> gone) {
    for (int i = 0; i < buckets.length(); i++) {
      Entry<V> head;
      Entry<V> kept;
      do {
        head = buckets.get(i);
        kept = null;
        for (Entry<V> entry = head; entry != null; entry = entry.next()) {
          if (!gone.test(entry.thread(), entry.value())) {
            kept = new Entry<>(entry.thread(), entry.value(), kept);
          }
        }
      } while (head != null && !buckets.compareAndSet(i, head, kept));
    }
  }
}
