package dev.xstats.samples.store;

import dev.xstats.annotations.CallerLine;
import dev.xstats.annotations.Counter;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.TimeVal;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** Numbers by key, in a log that only grows until it is compacted. */
final class Store {
  private static final int ENTRY_BYTES = Integer.BYTES + Long.BYTES;

  private final Map<Integer, Integer> offsets = new HashMap<>();
  private ByteBuffer log = ByteBuffer.allocate(64 * ENTRY_BYTES);

  /** The key's number, or 0. */
  @CallerLine
  @Counter(category = 'G')
  long get(int key) {
    Integer offset = offsets.get(key);
    return offset == null ? 0 : log.getLong(offset + Integer.BYTES);
  }

  /** Sets the key's number. A compaction that this sets off is blamed on the caller too. */
  @CallerLine
  void put(int key, @IntVal(category = 'P', name = "PUT", desc = "amount") long value) {
    if (log.remaining() < ENTRY_BYTES) {
      compact();
    }
    append(key, value);
  }

  private void append(int key, long value) {
    offsets.put(key, log.position());
    log.putInt(key).putLong(value);
  }

  /** Copies the live entries into a log with as much room again, and returns the bytes freed. */
  @TimeVal(category = 'C')
  @IntVal(category = 'C', name = "FREED", desc = "bytes")
  private int compact() {
    ByteBuffer old = log;
    log = ByteBuffer.allocate(2 * offsets.size() * ENTRY_BYTES);
    Map.copyOf(offsets).forEach((key, at) -> append(key, old.getLong(at + Integer.BYTES)));
    return old.position() - log.position();
  }
}
