package dev.xstats.cli.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes names, remembering recent ones in a fixed space: a trace repeats a few endlessly. */
final class TextCache {
  private static final int SLOTS = 4096;
  private static final int MAX_CACHED_BYTES = 512;

  private final @Nullable Entry[] entries = new Entry[SLOTS];

  String decode(byte[] bytes, int from, int to) {
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = hash * 31 + bytes[i];
    }
    int slot = (hash ^ hash >>> 12) & (SLOTS - 1);
    Entry entry = entries[slot];
    if (entry != null && Arrays.equals(entry.bytes, 0, entry.bytes.length, bytes, from, to)) {
      return entry.text;
    }
    String text = new String(bytes, from, to - from, UTF_8);
    if (to - from <= MAX_CACHED_BYTES) {
      entries[slot] = new Entry(Arrays.copyOfRange(bytes, from, to), text);
    }
    return text;
  }

  private static final class Entry {
    final byte[] bytes;
    final String text;

    Entry(byte[] bytes, String text) {
      this.bytes = bytes;
      this.text = text;
    }
  }
}
