package dev.xstats.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Builds Protocol Buffers messages in a reused array. */
final class ProtoBuffer {
  /** The greatest varint of two bytes. */
  static final int GREATEST_SHORT = (1 << 14) - 1;

  /** The most bytes after the number in {@link #numberAndTail}. */
  static final int LONGEST_TAIL = 3 * Long.BYTES;

  private static final int VARINT = 0;
  private static final int FIXED64 = 1;
  private static final int DELIMITED = 2;

  /** The first field whose tag takes two bytes. */
  private static final int FIRST_LONG_TAG = 16;

  /** A tag of two bytes and a varint of ten. */
  private static final int LONGEST_FIELD = 12;

  private static final VarHandle EIGHT_BYTES =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] bytes = new byte[1024];
  private int length;

  byte[] array() {
    return bytes;
  }

  int length() {
    return length;
  }

  void clear() {
    length = 0;
  }

  /** Discards all but the first {@code count} bytes. */
  void truncate(int count) {
    length = count;
  }

  private void reserve(int more) {
    if (more > bytes.length - length) {
      grow(more);
    }
  }

  private void grow(int more) {
    bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, length + more));
  }

  /** Appends up to 8 bytes that are already encoded, lowest first, in one store. */
  ProtoBuffer packed(long encoded, int count) {
    reserve(Long.BYTES);
    EIGHT_BYTES.set(bytes, length, encoded);
    length += count;
    return this;
  }

  /** The 8 bytes from a place on, as {@link #packed} takes them; those past the end are any. */
  long packedAt(int from) {
    reserve(from + Long.BYTES - length);
    return (long) EIGHT_BYTES.get(bytes, from);
  }

  /**
   * Appends a whole message in three or four stores: a number up to {@link #GREATEST_SHORT}, and
   * then {@code count} bytes that are already encoded. Both fields have short tags.
   */
  void numberAndTail(int field, int numberField, int number, long a, long b, long c, int count) {
    reserve(Long.BYTES + LONGEST_TAIL);
    int head = 4 + secondBytesOf(number);
    int tags = field << 3 | DELIMITED | (head - 2 + count) << 8 | numberField << 19;
    byte[] out = bytes;
    int tail = length + head;
    EIGHT_BYTES.set(out, length, tags | shortVarint(number) << 24);
    EIGHT_BYTES.set(out, tail, a);
    EIGHT_BYTES.set(out, tail + Long.BYTES, b);
    if (count > 2 * Long.BYTES) {
      EIGHT_BYTES.set(out, tail + 2 * Long.BYTES, c);
    }
    length = tail + count;
  }

  /** 0 or 1, with no branch: which it is cannot be predicted of a time. */
  private static int secondBytesOf(int number) {
    return (0x7f - number) >>> 31;
  }

  private static long shortVarint(int number) {
    return (number & 0x7f) | secondBytesOf(number) << 7 | (number >>> 7) << 8;
  }

  /** Writes a varint where there is room for it, and returns where it ends. */
  private int putVarint(int from, long value) {
    byte[] out = bytes;
    int at = from;
    long rest = value;
    while ((rest & ~0x7fL) != 0) {
      out[at++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    out[at] = (byte) rest;
    return at + 1;
  }

  private int putTag(int field, int wireType) {
    reserve(LONGEST_FIELD);
    return putVarint(length, field << 3 | wireType);
  }

  /** Appends an integer, an enum or a boolean. */
  ProtoBuffer number(int field, long value) {
    if (field >= FIRST_LONG_TAG || (value & ~GREATEST_SHORT) != 0) {
      return longNumber(field, value);
    }
    return packed(field << 3 | shortVarint((int) value) << 8, 2 + secondBytesOf((int) value));
  }

  private ProtoBuffer longNumber(int field, long value) {
    length = putVarint(putTag(field, VARINT), value);
    return this;
  }

  /** Appends a {@code fixed64}, or the bits of a {@code double}. */
  ProtoBuffer fixed(int field, long bits) {
    length = putTag(field, FIXED64);
    return packed(bits, Long.BYTES);
  }

  ProtoBuffer text(int field, String text) {
    byte[] encoded = text.getBytes(UTF_8);
    return delimited(field, encoded, encoded.length);
  }

  /** Appends all of another buffer as a message. */
  ProtoBuffer message(int field, ProtoBuffer message) {
    return delimited(field, message.bytes, message.length);
  }

  private ProtoBuffer delimited(int field, byte[] content, int count) {
    length = putVarint(putTag(field, DELIMITED), count);
    reserve(count);
    System.arraycopy(content, 0, bytes, length, count);
    length += count;
    return this;
  }

  /** Starts a nested message, and returns what {@link #close} needs. */
  int open(int field) {
    if (field < FIRST_LONG_TAG) {
      packed(field << 3 | DELIMITED, 2);
    } else {
      length = putTag(field, DELIMITED) + 1;
    }
    return length;
  }

  /** Ends a nested message. One byte was left for its length, which is enough for nearly all. */
  void close(int start) {
    int count = length - start;
    if (count < 0x80) {
      bytes[start - 1] = (byte) count;
    } else {
      closeLong(start, count);
    }
  }

  private void closeLong(int start, int count) {
    int extra = (Integer.SIZE - 1 - Integer.numberOfLeadingZeros(count)) / 7;
    reserve(extra);
    System.arraycopy(bytes, start, bytes, start + extra, count);
    putVarint(start - 1, count);
    length += extra;
  }
}
