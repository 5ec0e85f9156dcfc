package dev.xstats.event;

import dev.xstats.text.Messages;
import dev.xstats.text.Utf8Buffer;
import org.jspecify.annotations.Nullable;

/**
 * The arguments in a {@link EventRecords#PRINTF} record, and the message that they make.
 *
 * <p>The record's value has four bits for the type of each argument, the first lowest. Each
 * argument then has one word. For a string that is its length, and its characters follow.
 */
final class ArgumentWords {
  static final int TYPE_BITS = 4;
  static final int MOST_ARGUMENTS = Long.SIZE / TYPE_BITS;

  // None is 0, so the types also tell how many arguments there are.
  static final int LONG = 1;
  static final int INT = 2;
  static final int SHORT = 3;
  static final int BYTE = 4;
  static final int CHAR = 5;
  static final int BOOLEAN = 6;
  static final int DOUBLE = 7;

  /** Its word has the bits of the equal {@code double}. */
  static final int FLOAT = 8;

  static final int STRING = 9;
  static final int NULL = 10;

  private ArgumentWords() {}

  /** The type for a primitive's letter in a descriptor. */
  static int typeOf(char descriptor) {
    return switch (descriptor) {
      case 'I' -> INT;
      case 'S' -> SHORT;
      case 'B' -> BYTE;
      case 'C' -> CHAR;
      case 'Z' -> BOOLEAN;
      case 'D' -> DOUBLE;
      case 'F' -> FLOAT;
      default -> LONG;
    };
  }

  private static int count(long types) {
    return (Long.SIZE - Long.numberOfLeadingZeros(types) + TYPE_BITS - 1) / TYPE_BITS;
  }

  private static int typeAt(long types, int argument) {
    return (int) (types >>> (TYPE_BITS * argument)) & ((1 << TYPE_BITS) - 1);
  }

  /** The message of the record at {@code record}, as the caller would have made it. */
  static String format(ParsedFormat format, long[] words, int record) {
    long types = words[record + EventRecords.PAYLOAD];
    @Nullable Object[] values = values(types, words, record + EventRecords.EXTRA);
    return Messages.truncate(Printf.format(format.text, values));
  }

  /** The arguments whose words begin at {@code start}. */
  static @Nullable Object[] values(long types, long[] words, int start) {
    @Nullable Object[] values = new Object[count(types)];
    int at = start;
    for (int i = 0; i < values.length; i++) {
      long word = words[at++];
      if (typeAt(types, i) == STRING) {
        char[] text = new char[(int) word];
        EventRecords.getText(words, at, text, text.length);
        values[i] = new String(text);
        at += EventRecords.textWords(text.length);
      } else {
        values[i] = box(typeAt(types, i), word);
      }
    }
    return values;
  }

  static @Nullable Object box(int type, long word) {
    return switch (type) {
      case LONG -> word;
      case INT -> (int) word;
      case SHORT -> (short) word;
      case BYTE -> (byte) word;
      case CHAR -> (char) word;
      case BOOLEAN -> word != 0;
      case DOUBLE -> Double.longBitsToDouble(word);
      case FLOAT -> (float) Double.longBitsToDouble(word);
      default -> null;
    };
  }

  /**
   * Appends the message with no allocation, and says whether it could: the format must be bare, the
   * arguments integers or strings, and the result printable ASCII that needs no truncation.
   */
  static boolean appendPlain(ParsedFormat format, long[] words, int record, Utf8Buffer out) {
    long types = words[record + EventRecords.PAYLOAD];
    byte[][] literals = format.literals;
    int count = count(types);
    if (literals.length != count + 1) {
      return false;
    }
    int start = out.length();
    int at = record + EventRecords.EXTRA;
    boolean isPlain = true;
    for (int i = 0; isPlain && i < count; i++) {
      out.bytes(literals[i], literals[i].length);
      int type = typeAt(types, i);
      long word = words[at++];
      if (type <= BYTE) {
        out.number(word, 1);
      } else if (type == STRING && (format.shownAsText >>> i & 1) != 0) {
        isPlain = out.plainText(words, at, (int) word);
        at += EventRecords.textWords((int) word);
      } else {
        isPlain = false;
      }
    }
    out.bytes(literals[count], literals[count].length);
    if (isPlain && Messages.fits(out.length() - start)) {
      return true;
    }
    out.truncate(start);
    return false;
  }
}
