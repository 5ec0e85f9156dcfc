package dev.xstats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Builds UTF-8 text in a reused array, with no allocation once it has grown. */
public final class Utf8Buffer {
  private static final int LONGEST_NUMBER = 20;
  private static final int FOUR_SPACES = 0x20202020;
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(19).toArray();

  private static final VarHandle FOUR_BYTES =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  /** "000" to "999", each in the low three bytes. */
  private static final int[] TRIPLES =
      IntStream.range(0, 1000)
          .map(i -> 0x303030 | (i / 100) | (i / 10 % 10) << 8 | (i % 10) << 16)
          .toArray();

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

  /** Appends the first {@code count} bytes of text that is already encoded. */
  public Utf8Buffer bytes(byte[] encoded, int count) {
    reserve(count);
    System.arraycopy(encoded, 0, bytes, length, count);
    length += count;
    return this;
  }

  /** Appends text. */
  public Utf8Buffer text(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    return bytes(encoded, encoded.length);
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

  /** Appends a number below 1,000 with its leading zeros. */
  public Utf8Buffer threeDigits(int value) {
    reserve(Integer.BYTES);
    FOUR_BYTES.set(bytes, length, TRIPLES[value]);
    length += 3;
    return this;
  }

  /** Appends a number, after enough spaces to fill {@code width}, which is at most 8. */
  public Utf8Buffer number(long value, int width) {
    if (value == Long.MIN_VALUE) {
      return text(Long.toString(value));
    }
    long rest = Math.abs(value);
    int size = (value < 0 ? 1 : 0) + digitsOf(rest);
    reserve(LONGEST_NUMBER);
    byte[] out = bytes;
    FOUR_BYTES.set(out, length, FOUR_SPACES);
    FOUR_BYTES.set(out, length + Integer.BYTES, FOUR_SPACES);
    length += Math.max(size, width);
    int at = length;
    do {
      long tens = rest / 10;
      out[--at] = (byte) ('0' + rest - tens * 10);
      rest = tens;
    } while (rest > 0);
    if (value < 0) {
      out[at - 1] = '-';
    }
    return this;
  }

  private static int digitsOf(long magnitude) {
    // 1233 / 4096 is just under log10(2).
    int atLeast = ((Long.SIZE - Long.numberOfLeadingZeros(magnitude)) * 1233) >>> 12;
    return (magnitude | 1) >= POWERS_OF_TEN[atLeast] ? atLeast + 1 : atLeast;
  }

  /** Appends a number in hex. */
  public Utf8Buffer hex(long value) {
    for (int shift = (Long.SIZE - 1 - Long.numberOfLeadingZeros(value | 1)) & ~3;
        shift >= 0;
        shift -= 4) {
      ascii(Character.forDigit((int) (value >>> shift) & 15, 16));
    }
    return this;
  }

  @Override
  public String toString() {
    return new String(bytes, 0, length, UTF_8);
  }
}
