package dev.xstats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Builds UTF-8 text in a reused array, with no allocation once it has grown. */
public final class Utf8Buffer {
  private static final int LONGEST_NUMBER = 24;

  /** "00" to "99". */
  private static final byte[] PAIRS = new byte[200];

  static {
    for (int i = 0; i < 100; i++) {
      PAIRS[2 * i] = (byte) ('0' + i / 10);
      PAIRS[2 * i + 1] = (byte) ('0' + i % 10);
    }
  }

  private byte[] bytes = new byte[256];
  private int length;

  /** The array, of which the first {@link #length} bytes count. */
  public byte[] array() {
    return bytes;
  }

  /** The number of bytes. */
  public int length() {
    return length;
  }

  /** Empties the buffer. */
  public void clear() {
    length = 0;
  }

  private void reserve(int more) {
    if (more > bytes.length - length) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, length + more));
    }
  }

  /** Appends one ASCII character. */
  public Utf8Buffer ascii(char c) {
    reserve(1);
    bytes[length++] = (byte) c;
    return this;
  }

  /** Appends text that is already encoded. */
  public Utf8Buffer bytes(byte[] encoded) {
    reserve(encoded.length);
    System.arraycopy(encoded, 0, bytes, length, encoded.length);
    length += encoded.length;
    return this;
  }

  /** Appends text. */
  public Utf8Buffer text(String text) {
    return bytes(text.getBytes(UTF_8));
  }

  /** Appends the characters if they are all printable ASCII, and says whether they were. */
  public boolean plainText(char[] chars, int count) {
    reserve(count);
    int outside = 0;
    for (int i = 0; i < count; i++) {
      outside |= (chars[i] - ' ') | ('~' - chars[i]);
      bytes[length + i] = (byte) chars[i];
    }
    length += outside < 0 ? 0 : count;
    return outside >= 0;
  }

  /** Appends a number, padded on the left to {@code width}, which is at most 24. */
  public Utf8Buffer number(long value, int width, char padding) {
    reserve(LONGEST_NUMBER);
    // Negative numbers have the wider range, so the digits come from one.
    long rest = value < 0 ? value : -value;
    int size = value < 0 ? 2 : 1;
    for (long limit = -10;
        rest <= limit && limit < 0;
        limit = limit < Long.MIN_VALUE / 10 ? 0 : limit * 10) {
      size++;
    }
    byte[] out = bytes;
    int start = length;
    int at = start + Math.max(size, width);
    length = at;
    for (; rest <= -10; rest /= 100) {
      int pair = (int) -(rest % 100) * 2;
      out[--at] = PAIRS[pair + 1];
      out[--at] = PAIRS[pair];
    }
    if (rest < 0 || value == 0) {
      out[--at] = (byte) ('0' - rest);
    }
    if (value < 0) {
      out[--at] = '-';
    }
    while (at > start) {
      out[--at] = (byte) padding;
    }
    return this;
  }

  @Override
  public String toString() {
    return new String(bytes, 0, length, UTF_8);
  }
}
