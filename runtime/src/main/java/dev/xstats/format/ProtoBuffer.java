package dev.xstats.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Builds Protocol Buffers messages in a reused array. */
final class ProtoBuffer {
  private static final int VARINT = 0;
  private static final int FIXED64 = 1;
  private static final int DELIMITED = 2;

  /** A tag of two bytes and a varint of ten. */
  private static final int LONGEST_FIELD = 12;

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

  private void reserve(int more) {
    if (more > bytes.length - length) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, length + more));
    }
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
    length = putVarint(putTag(field, VARINT), value);
    return this;
  }

  /** Appends a {@code fixed64}, or the bits of a {@code double}. */
  ProtoBuffer fixed(int field, long bits) {
    length = putTag(field, FIXED64);
    for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
      bytes[length++] = (byte) (bits >>> shift);
    }
    return this;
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
    length = putTag(field, DELIMITED) + 1;
    return length;
  }

  /** Ends it. One byte was left for its length, which is enough for nearly all. */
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
