package dev.xstats.event;

/** EventRecords that the writer has taken out of the rings. */
final class Batch {
  static final int USUAL_WORDS = 8192;

  final long[] words;
  int length;
  int events;

  /** How many of them are for the timeline alone. */
  int timelineEvents;

  /** Makes a batch; one that others are to {@link #add} from needs a power of two. */
  Batch(int capacity) {
    words = new long[capacity];
  }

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
    int forTimeline = 0;
    while (at < end && at + EventRecords.length(words[at]) <= end) {
      forTimeline += EventRecords.isTimelineOnly(words[at]) ? 1 : 0;
      at += EventRecords.length(words[at]);
      records++;
    }
    length = at;
    events += records;
    timelineEvents += forTimeline;
    return at - before;
  }

  void clear() {
    length = 0;
    events = 0;
    timelineEvents = 0;
  }
}
