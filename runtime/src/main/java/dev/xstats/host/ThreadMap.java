package dev.xstats.host;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One value for each thread that adds one. Unlike a {@code ThreadLocal} it can be listed, survives
 * a pool that wipes its threads' locals, and neither leaves anything in a thread nor holds one,
 * either of which could keep a class loader alive. No operation blocks: chains are immutable and
 * replaced by compare-and-set.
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

  private record Entry<V>(WeakReference<Thread> thread, V value, @Nullable Entry<V> next) {}

  private final AtomicReferenceArray<@Nullable Entry<V>> buckets;

  /** Makes a map with a fixed number of chains, a power of two. */
  public ThreadMap(int chains) {
    buckets = new AtomicReferenceArray<>(chains);
  }

  /** The value of {@code thread}, or null. */
  public @Nullable V get(Thread thread) {
    V value = find(bucketOf(thread), thread);
    if (value == null && !Threads.HAVE_TRUE_IDS && OVERRIDES_ID.get(thread.getClass())) {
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
      if (entry.thread().refersTo(thread)) {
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
    } while (!buckets.compareAndSet(
        bucket, head, new Entry<>(new WeakReference<>(thread), value, head)));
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
  public void removeIf(Predicate<V> gone) {
    remove(entry -> gone.test(entry.value()));
  }

  /** Removes the values of threads that have ended. */
  public void removeEnded() {
    remove(entry -> Threads.hasEnded(entry.thread()));
  }

  private void remove(Predicate<Entry<V>> gone) {
    for (int i = 0; i < buckets.length(); i++) {
      Entry<V> head;
      Entry<V> kept;
      do {
        head = buckets.get(i);
        kept = null;
        for (Entry<V> entry = head; entry != null; entry = entry.next()) {
          if (!gone.test(entry)) {
            kept = new Entry<>(entry.thread(), entry.value(), kept);
          }
        }
      } while (head != null && !buckets.compareAndSet(i, head, kept));
    }
  }
}
