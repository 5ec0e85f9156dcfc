package dev.xstats.text;

import java.util.HexFormat;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** GASNet's formatters for the values in trace messages. */
public final class ValueText {
  private static final String INVALID = "(invalid)";
  private static final int INLINE_BYTES = 8;
  private static final int ROW_BYTES = 16;
  private static final int MOST_BYTES = 10 * ROW_BYTES;
  private static final HexFormat HEX = HexFormat.of();
  private static final HexFormat SPACED_HEX = HEX.withSuffix(" ");

  private ValueText() {}

  /** A few bytes on the line, or more as rows below it. */
  public static String hex(byte @Nullable [] bytes, int offset, int length) {
    if (bytes == null || offset < 0 || length < 0 || length > bytes.length - offset) {
      return INVALID;
    }
    if (length <= INLINE_BYTES) {
      return SPACED_HEX.formatHex(bytes, offset, offset + length);
    }
    StringBuilder text = new StringBuilder("\n");
    for (int row = 0; row < Math.min(length, MOST_BYTES); row += ROW_BYTES) {
      int from = offset + row;
      int to = from + Math.min(ROW_BYTES, length - row);
      text.append("  0x").append(Columns.left(Integer.toHexString(row), 2)).append(":  ");
      text.append(Columns.left(SPACED_HEX.formatHex(bytes, from, to), 3 * ROW_BYTES + 2));
      for (int i = from; i < to; i++) {
        text.append(printable(bytes[i], '.'));
      }
      text.append('\n');
    }
    return length > MOST_BYTES ? text + "         (output truncated)\n" : text.toString();
  }

  /** The names of the bits that are set, lowest first. */
  public static String bits(
      long value, @Nullable String prefix, @Nullable String @Nullable [] names) {
    StringJoiner text = new StringJoiner("|").setEmptyValue("(empty)");
    for (long rest = value; rest != 0; rest &= rest - 1) {
      int bit = Long.numberOfTrailingZeros(rest);
      if (names == null || bit >= names.length || names[bit] == null) {
        return INVALID;
      }
      text.add(Objects.requireNonNullElse(prefix, "") + names[bit]);
    }
    return text.toString();
  }

  /** The number, and its bytes as text from the lowest up. */
  public static String magic(long value) {
    StringBuilder text = new StringBuilder("0x").append(HEX.toHexDigits(value)).append('(');
    for (int i = 0; i < Long.BYTES; i++) {
      text.append(printable((byte) (value >>> (Byte.SIZE * i)), '?'));
    }
    return text.append(')').toString();
  }

  private static char printable(byte b, char otherwise) {
    return b >= ' ' && b <= '~' ? (char) b : otherwise;
  }
}
