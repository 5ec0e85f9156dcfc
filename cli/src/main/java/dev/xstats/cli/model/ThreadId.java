package dev.xstats.cli.model;

/** The first word of an event line: a rank and, in a threaded trace, a thread of that rank. */
public record ThreadId(int rank, long id) implements Comparable<ThreadId> {
  public static final long UNTHREADED = -1;

  @Override
  public int compareTo(ThreadId other) {
    return rank != other.rank ? Integer.compare(rank, other.rank) : Long.compare(id, other.id);
  }

  @Override
  public String toString() {
    return id == UNTHREADED ? Integer.toString(rank) : rank + "(" + Long.toHexString(id) + ")";
  }
}
