package dev.xstats.output;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Remembers which thread ids have appeared, in bounded memory. Ids are handed out in sequence, so
 * it keeps pages of bits; a thread is forgotten only after some four million newer ones.
 */
final class SeenThreads {
  private static final int PAGE_BITS = 12;
  private static final int MOST_PAGES = 1024;

  private final Map<Long, BitSet> pages =
      new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<Long, BitSet> eldest) {
          return size() > MOST_PAGES;
        }
      };

  private boolean any;
  private long last;

  boolean contains(long thread) {
    if (any && thread == last) {
      return true;
    }
    any = pageOf(thread).get(bitOf(thread));
    last = thread;
    return any;
  }

  void add(long thread) {
    pageOf(thread).set(bitOf(thread));
  }

  void remove(long thread) {
    any = false;
    pageOf(thread).clear(bitOf(thread));
  }

  private BitSet pageOf(long thread) {
    return pages.computeIfAbsent(thread >>> PAGE_BITS, key -> new BitSet());
  }

  private static int bitOf(long thread) {
    return (int) thread & ((1 << PAGE_BITS) - 1);
  }
}
