package dev.xstats.event;

import dev.xstats.host.Position;
import dev.xstats.host.Positions;
import dev.xstats.host.Threads;
import org.jspecify.annotations.Nullable;

/** A platform thread that traces. */
final class Producer {
  final Buffers buffers;
  final Thread owner = Thread.currentThread();
  final long threadId = Threads.idHint(owner);
  final Position position = Positions.own();

  final ThreadNotes notes = new ThreadNotes();

  /** Whether this is a writer, whose own events would feed on themselves. */
  boolean isWriter;

  /** Whether any of its events has gone to a shared ring. */
  boolean hasShared;

  /** The ring that it fills; null while there is no memory for one. */
  @Nullable Ring ring;

  /** The ring that the writer is emptying: the same, or one that leads to it. */
  volatile @Nullable Ring oldest;

  /** Set by the writer once the thread has ended and its rings are empty. */
  boolean retired;

  Producer(Buffers buffers) {
    this.buffers = buffers;
  }
}
