package dev.xstats.output;

/**
 * The encoded begins of recent spans. A program has few places that begin one, and all that follows
 * the time in their packets is the same each time, so it is copied instead of encoded again.
 */
final class PacketCache {
  static final int NOT_KEPT = -1;

  private static final int SLOT_BITS = 10;

  // The words of a slot, which fill a cache line. No sequence has the id 0.
  private static final int SEQUENCE = 0;
  private static final int SUBJECT = 1;
  private static final int DETAIL = 2;
  private static final int COUNT = 3;
  private static final int TAIL = 4;
  private static final int WORDS = 8;

  private final long[] words = new long[WORDS << SLOT_BITS];

  private static int slotOf(Sequence on, long subject, long detail) {
    long hash = ((subject * 31 + detail) * 31 + on.id) * 0x9e3779b97f4a7c15L;
    return WORDS * (int) (hash >>> (Long.SIZE - SLOT_BITS));
  }

  /** The slot of the begin that a sequence, subject and detail determine, or {@link #NOT_KEPT}. */
  int find(Sequence on, long subject, long detail) {
    int slot = slotOf(on, subject, detail);
    return words[slot + SEQUENCE] == on.id
            && words[slot + SUBJECT] == subject
            && words[slot + DETAIL] == detail
        ? slot
        : NOT_KEPT;
  }

  /** Keeps the bytes of a buffer from {@code start} on, if they are few enough. */
  void keep(Sequence on, long subject, long detail, ProtoBuffer from, int start) {
    if (from.length() - start > ProtoBuffer.LONGEST_TAIL) {
      return;
    }
    int slot = slotOf(on, subject, detail);
    // The slot must match nothing if an error stops us halfway.
    words[slot + SEQUENCE] = 0;
    for (int word = 0; word < ProtoBuffer.LONGEST_TAIL / Long.BYTES; word++) {
      words[slot + TAIL + word] = from.packedAt(start + word * Long.BYTES);
    }
    words[slot + SEQUENCE] = on.id;
    words[slot + SUBJECT] = subject;
    words[slot + DETAIL] = detail;
    words[slot + COUNT] = (long) from.length() - start;
  }

  /** Word 0, 1 or 2 of a slot's bytes. */
  long tail(int slot, int word) {
    return words[slot + TAIL + word];
  }

  int tailBytes(int slot) {
    return (int) words[slot + COUNT];
  }
}
