package dev.xstats.event;

import dev.xstats.host.ThreadRecord;
import org.jspecify.annotations.Nullable;

/** The buffers of one platform thread that traces. */
final class Producer {
  final Buffers buffers;
  final ThreadRecord thread;
  final long threadId;

  /** The thread's name at its first event. */
  final String threadName = Thread.currentThread().getName();

  /** Whether this is a writer, whose own events would feed on themselves. */
  boolean isWriter;

  /** Whether any of its events has gone to a shared ring. */
  boolean hasShared;

  /** Where it collects a message's arguments; null until its first. */
  @Nullable CopiedArguments arguments;

  /** The ring that it fills; null while there is no memory for one. */
  @Nullable Ring ring;

  /** The ring that the writer is emptying: the one that it fills, or one that leads to that. */
  volatile @Nullable Ring oldest;

  /**
   * The producer that came before this one. Once this one is listed, only the writer changes it.
   */
  volatile @Nullable Producer older;

  Producer(Buffers buffers, ThreadRecord thread) {
    this.buffers = buffers;
    this.thread = thread;
    this.threadId = thread.id;
  }
}
