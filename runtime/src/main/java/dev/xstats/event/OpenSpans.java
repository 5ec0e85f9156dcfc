package dev.xstats.event;

import java.util.Arrays;

/** The spans that one thread's events have begun and not ended, outermost first. */
public final class OpenSpans {
  private static final int WORDS = 4;

  private long[] words = new long[WORDS * 2];
  private int size;

  /** How many there are. */
  public int size() {
    return size;
  }

  /** The {@link SpanKeys key} of one. */
  public long key(int index) {
    return words[WORDS * index];
  }

  /** What was given with it. */
  public long subject(int index) {
    return words[WORDS * index + 1];
  }

  void setSubject(int index, long subject) {
    words[WORDS * index + 1] = subject;
  }

  /** When one began. */
  public long nanos(int index) {
    return words[WORDS * index + 2];
  }

  long cpuNanos(int index) {
    return words[WORDS * index + 3];
  }

  /** Adds a span, with a word of the caller's own. */
  public void push(long key, long subject, long nanos, long cpuNanos) {
    int at = WORDS * size;
    if (at == words.length) {
      words = Arrays.copyOf(words, 2 * at);
    }
    words[at] = key;
    words[at + 1] = subject;
    words[at + 2] = nanos;
    words[at + 3] = cpuNanos;
    size++;
  }

  void clear() {
    size = 0;
  }

  /** Removes the innermost span if it has this key, as it has unless something was dropped. */
  public boolean popIf(long key) {
    boolean isInnermost = size > 0 && key(size - 1) == key;
    size -= isInnermost ? 1 : 0;
    return isInnermost;
  }

  /**
   * The outermost span that a begin or an end with this key shows to be over, being of its family
   * and at least as deep; {@link #size} if there is none.
   */
  public int firstEndedBy(long key) {
    int first = size;
    for (int i = size - 1; i >= 0; i--) {
      if (SpanKeys.family(key(i)) == SpanKeys.family(key)) {
        if (SpanKeys.depth(key(i)) < SpanKeys.depth(key)) {
          break;
        }
        first = i;
      }
    }
    return first;
  }

  /** Removes the spans of a family from an index on. Those of other families stay open. */
  public void removeFrom(int index, int family) {
    int kept = index;
    for (int i = index; i < size; i++) {
      if (SpanKeys.family(key(i)) != family) {
        System.arraycopy(words, WORDS * i, words, WORDS * kept++, WORDS);
      }
    }
    size = kept;
  }
}
