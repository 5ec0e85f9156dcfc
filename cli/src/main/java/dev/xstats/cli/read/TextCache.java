package dev.xstats.cli.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes names, remembering recent ones in a fixed space: a trace repeats a few endlessly. */
final class TextCache {
  private static final int SLOT_BITS = 12;
  private static final int MAX_CACHED_BYTES = 512;
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  private final @Nullable Entry[] entries = new Entry[1 << SLOT_BITS];

  /** Decodes a range that has at least eight bytes of the array after it. */
  String decode(byte[] bytes, int from, int to) {
    int length = to - from;
    long hash = 0;
    int i = from;
    for (; i <= to - Long.BYTES; i += Long.BYTES) {
      hash = (hash ^ Words.at(bytes, i)) * SPREAD;
    }
    long tailMask = (1L << ((to - i) * Byte.SIZE)) - 1;
    hash = (hash ^ (Words.at(bytes, i) & tailMask)) * SPREAD;
    int slot = (int) (hash >>> (Long.SIZE - SLOT_BITS));
    Entry entry = entries[slot];
    // An odd factor loses nothing, so within one word equal hashes mean equal bytes.
    if (entry != null
        && entry.hash == hash
        && entry.bytes.length == length
        && (length <= Long.BYTES || Arrays.equals(entry.bytes, 0, length, bytes, from, to))) {
      return entry.text;
    }
    String text = new String(bytes, from, length, UTF_8);
    if (length <= MAX_CACHED_BYTES) {
      entries[slot] = new Entry(hash, Arrays.copyOfRange(bytes, from, to), text);
    }
    return text;
  }

  private static final class Entry {
    final long hash;
    final byte[] bytes;
    final String text;

    Entry(long hash, byte[] bytes, String text) {
      this.hash = hash;
      this.bytes = bytes;
      this.text = text;
    }
  }
}
