package dev.xstats.event;

/** Records that the writer has taken out of the rings. */
final class Batch {
  final long[] words = new long[8192];
  int length;
  int events;

  int room() {
    return words.length - length;
  }

  /** Appends {@code count} words of a ring, which may wrap round its end. */
  void add(long[] ring, int from, int count, int records) {
    int beforeEnd = Math.min(count, ring.length - from);
    System.arraycopy(ring, from, words, length, beforeEnd);
    System.arraycopy(ring, 0, words, length + beforeEnd, count - beforeEnd);
    length += count;
    events += records;
  }

  void clear() {
    length = 0;
    events = 0;
  }
}
