package dev.xstats.host;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * All that XStats keeps for one thread. It refers to the thread weakly, and so keeps neither it nor
 * its context class loader alive. {@link ThreadRecords} finds and sweeps the records.
 *
 * <p>Only the thread itself changes the public fields. Each belongs to one higher layer, which
 * knows its type.
 */
public final class ThreadRecord extends WeakReference<Thread> {
  /** A thread's storage that its owner folds into a total once the thread has ended. */
  public interface Part {
    /**
     * Called by the sweep, on any thread, and perhaps more than once. It must not wait for a
     * reader.
     *
     * @return false if the owner is busy, so that a later sweep must call again
     */
    boolean threadEnded();

    /** Whether the owner has folded it in already, so that it need not be told. */
    default boolean isRetired() {
      return false;
    }
  }

  /** Weak, since a part may be an object of a class loader that goes before the thread does. */
  private static final class Attachment extends WeakReference<Part> {
    @Nullable Attachment next;

    Attachment(Part part, @Nullable Attachment next) {
      super(part);
      this.next = next;
    }
  }

  private static final int LEAST_ATTACHMENTS_TO_PRUNE = 16;

  /** The thread's id. Before Java 19 a subclass of {@code Thread} may make it anything. */
  public final long id;

  /** Whether the thread is virtual. */
  public final boolean isVirtual;

  /** The thread's source line. */
  public final Position position = new Position();

  /** Its buffer of trace events. */
  public @Nullable Object producer;

  /** Its open tasks, idle time and message numbers on the timeline. */
  public @Nullable Object timeline;

  /** Its open calls and call tree. */
  public @Nullable Object callStack;

  /** Its counters in the task profilers. */
  public @Nullable Object tasks;

  /** The start of the timer that generated code of link level 2 is stopping, or 0. */
  public long stoppingTimer;

  /** Picks the record's chain in {@link ThreadRecords}, also after the thread is collected. */
  final int threadHash;

  volatile @Nullable ThreadRecord nextInChain;

  /** Whether the sweep will find this record. */
  boolean isListed;

  private @Nullable Attachment attachments;
  private int attachmentsUntilPrune = LEAST_ATTACHMENTS_TO_PRUNE;

  ThreadRecord(Thread thread) {
    super(thread);
    id = Threads.idHint(thread);
    isVirtual = Threads.isVirtual(thread);
    threadHash = isVirtual ? 0 : System.identityHashCode(thread);
  }

  /** Whether this is the record of a thread. */
  public boolean isOf(Thread thread) {
    return Threads.HAVE_TRUE_IDS ? id == Threads.idHint(thread) : refersTo(thread);
  }

  /** Whether the thread has ended. If so, all that it did happens-before this call returns. */
  public boolean hasEnded() {
    Thread thread = get();
    return thread == null || !thread.isAlive();
  }

  /**
   * Has the sweep tell a part when the thread has ended. Only the thread itself calls this, and the
   * part's owner must keep the part reachable.
   */
  public void attach(Part part) {
    ThreadRecords.list(this);
    attachments = new Attachment(part, attachments);
    if (--attachmentsUntilPrune <= 0) {
      prune(attachments);
    }
  }

  /** Unlinks the parts that are done, which a thread that uses many instances piles up. */
  private void prune(Attachment first) {
    int kept = 1;
    Attachment last = first;
    for (Attachment each = first.next; each != null; each = each.next) {
      Part part = each.get();
      if (part == null || part.isRetired()) {
        last.next = each.next;
      } else {
        last = each;
        kept++;
      }
    }
    attachmentsUntilPrune = Math.max(LEAST_ATTACHMENTS_TO_PRUNE, kept);
  }

  /** Tells the parts of a thread that has ended, and returns whether all of them are done. */
  boolean release() {
    boolean allDone = true;
    for (Attachment each = attachments; each != null; each = each.next) {
      Part part = each.get();
      if (part == null || part.threadEnded()) {
        each.clear();
      } else {
        allDone = false;
      }
    }
    producer = null;
    callStack = null;
    tasks = null;
    return allDone;
  }
}
