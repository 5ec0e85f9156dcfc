package dev.xstats.task;

import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Iterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A watched pool's queue as the program sees it. A task that is taken out counts as cancelled. */
final class WatchedQueue extends AbstractQueue<Runnable> implements BlockingQueue<Runnable> {
  private final WatchedExecutor executor;
  private final BlockingQueue<Runnable> queue;

  WatchedQueue(WatchedExecutor executor, BlockingQueue<Runnable> queue) {
    this.executor = executor;
    this.queue = queue;
  }

  private static void cancelUnless(boolean isQueued, Runnable task) {
    if (!isQueued) {
      WatchedRunnable.cancelAll(task);
    }
  }

  private static @Nullable Runnable handBack(@Nullable Runnable queued) {
    return queued == null ? null : WatchedRunnable.handBack(queued);
  }

  @Override
  public boolean offer(Runnable task) {
    Runnable queued = executor.forQueue(task);
    boolean isQueued = false;
    try {
      isQueued = queue.offer(queued);
      return isQueued;
    } finally {
      cancelUnless(isQueued, queued);
    }
  }

  @Override
  public boolean offer(Runnable task, long timeout, TimeUnit unit) throws InterruptedException {
    Runnable queued = executor.forQueue(task);
    boolean isQueued = false;
    try {
      isQueued = queue.offer(queued, timeout, unit);
      return isQueued;
    } finally {
      cancelUnless(isQueued, queued);
    }
  }

  @Override
  public void put(Runnable task) throws InterruptedException {
    Runnable queued = executor.forQueue(task);
    try {
      queue.put(queued);
    } catch (Throwable refused) {
      WatchedRunnable.cancelAll(queued);
      throw refused;
    }
  }

  @Override
  public Runnable take() throws InterruptedException {
    return WatchedRunnable.handBack(queue.take());
  }

  @Override
  public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
    return handBack(queue.poll(timeout, unit));
  }

  @Override
  public @Nullable Runnable poll() {
    return handBack(queue.poll());
  }

  @Override
  public @Nullable Runnable peek() {
    Runnable queued = queue.peek();
    return queued == null ? null : WatchedRunnable.unwrap(queued);
  }

  @Override
  public boolean remove(@Nullable Object task) {
    for (Runnable queued : queue) {
      if (task != null && task.equals(WatchedRunnable.unwrap(queued)) && removeQueued(queued)) {
        return true;
      }
    }
    return false;
  }

  /** False if a worker got there first. */
  private boolean removeQueued(Runnable queued) {
    boolean isRemoved = queue.remove(queued);
    if (isRemoved) {
      WatchedRunnable.cancelAll(queued);
    }
    return isRemoved;
  }

  @Override
  public int drainTo(Collection<? super Runnable> tasks) {
    return drainTo(tasks, Integer.MAX_VALUE);
  }

  @Override
  public int drainTo(Collection<? super Runnable> tasks, int most) {
    if (tasks == this) {
      throw new IllegalArgumentException("a queue cannot be drained into itself");
    }
    int drained = 0;
    for (Runnable task; drained < most && (task = poll()) != null; drained++) {
      tasks.add(task);
    }
    return drained;
  }

  @Override
  public int remainingCapacity() {
    return queue.remainingCapacity();
  }

  @Override
  public int size() {
    return queue.size();
  }

  @Override
  public Iterator<Runnable> iterator() {
    Iterator<Runnable> queued = queue.iterator();
    return new Iterator<>() {
      private @Nullable Runnable last;

      @Override
      public boolean hasNext() {
        return queued.hasNext();
      }

      @Override
      public Runnable next() {
        last = queued.next();
        return WatchedRunnable.unwrap(last);
      }

      @Override
      public void remove() {
        if (last == null) {
          throw new IllegalStateException("next() has not been called");
        }
        removeQueued(last);
        last = null;
      }
    };
  }
}
