package dev.xstats.event;

/** Records that the writer has taken out of the rings. */
final class Batch {
  final long[] words = new long[8192];
  int length;
  int events;

  /** Appends as many whole records of a ring as fit, and returns how many words that was. */
  int add(long[] ring, long from, long to) {
    int start = (int) from & (ring.length - 1);
    int count = (int) Math.min(to - from, words.length - length);
    int beforeEnd = Math.min(count, ring.length - start);
    // Copying first streams the ring from the other core; stepping through it would wait each time.
    System.arraycopy(ring, start, words, length, beforeEnd);
    System.arraycopy(ring, 0, words, length + beforeEnd, count - beforeEnd);
    int before = length;
    int end = before + count;
    int at = before;
    int records = 0;
    while (at < end && at + Records.length(words[at]) <= end) {
      at += Records.length(words[at]);
      records++;
    }
    length = at;
    events += records;
    return at - before;
  }

  void clear() {
    length = 0;
    events = 0;
  }
}
