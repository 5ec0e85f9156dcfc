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
  private static final long EACH_BYTE = 0x0101_0101_0101_0101L;
  private static final long EACH_CHAR = 0x0001_0001_0001_0001L;
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(19).toArray();

  private static final VarHandle FOUR_BYTES =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle EIGHT_BYTES =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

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

  /** Goes back to an earlier {@link #length}. */
  public void truncate(int earlierLength) {
    length = earlierLength;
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

  /**
   * Appends characters if they are all printable ASCII, and says whether they were.
   *
   * @param words hold four each, lowest first, from index {@code from}; the last is filled with 0
   */
  public boolean plainText(long[] words, int from, int count) {
    reserve(count + Integer.BYTES);
    long outside = 0;
    for (int done = 0; done < count; done += 4) {
      long four = words[from + (done >> 2)];
      if (count - done < 4) {
        four |= (' ' * EACH_CHAR) << (Character.SIZE * (count - done));
      }
      // A character that is out of range has a high bit in one of the three.
      outside |= four | (four - ' ' * EACH_CHAR) | (four + EACH_CHAR);
      long pairs = (four | four >>> 8) & 0xffff_0000_ffffL;
      FOUR_BYTES.set(bytes, length + done, (int) (pairs | pairs >>> 16));
    }
    boolean isPlain = (outside & ~(0x7f * EACH_CHAR)) == 0;
    length += isPlain ? count : 0;
    return isPlain;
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
    return value >= 0 && value < 1_000_000 && width <= 6
        ? sixDigits((int) value, width)
        : anyNumber(value, width);
  }

  /** With no branch, as the length of a value cannot be predicted. */
  private Utf8Buffer sixDigits(int value, int width) {
    reserve(Long.BYTES);
    int thousands = value / 1000;
    long digits = TRIPLES[thousands] | (long) TRIPLES[value - 1000 * thousands] << 24;
    int leadingZeros = Long.numberOfTrailingZeros((digits ^ ('0' * EACH_BYTE)) | 1L << 40) >>> 3;
    long padded = digits - ((('0' - ' ') * EACH_BYTE) & ~(-1L << (8 * leadingZeros)));
    int unwanted = Math.min(leadingZeros, 6 - width);
    EIGHT_BYTES.set(bytes, length, padded >>> (8 * unwanted));
    length += 6 - unwanted;
    return this;
  }

  private Utf8Buffer anyNumber(long value, int width) {
    if (value == Long.MIN_VALUE) {
      return text(Long.toString(value));
    }
    long rest = Math.abs(value);
    int size = (value < 0 ? 1 : 0) + digitsOf(rest);
    reserve(LONGEST_NUMBER);
    byte[] out = bytes;
    EIGHT_BYTES.set(out, length, ' ' * EACH_BYTE);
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
