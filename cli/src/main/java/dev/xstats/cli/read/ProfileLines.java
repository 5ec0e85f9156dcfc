package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Notices;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The lines and fields of one profile file after another. Each failure names file and line. */
final class ProfileLines {
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?+([0-9]++[.]?+[0-9]*+|[.][0-9]++)([eE][-+]?+[0-9]++)?+");
  private static final int CHARACTERS_QUOTED = 60;
  private static final double LARGEST_EXACT_INTEGER = 0x1p53;

  private final LineReader lines = new LineReader(InputStream.nullInputStream());
  private final Cursor line = lines.line();
  private String file = "";
  private boolean ended;

  /** Runs {@code parser} on a file, which it must read to the end. */
  <T> T parse(InputFile input, LongConsumer progress, Notices notices, Supplier<T> parser) {
    file = input.toString();
    ended = false;
    try (InputStream in = input.open(progress)) {
      lines.restart(in);
      T result = parser.get();
      if (next()) {
        throw expected("the end of the file");
      }
      if (lines.isTruncated()) {
        notices.add(place() + ": the file is cut here, or lacks its last newline");
      }
      return result;
    } catch (EOFException e) {
      throw new BadInputException(file + ": the file is cut inside its gzip header", e);
    } catch (IOException e) {
      throw IoErrors.at(file, e);
    }
  }

  Cursor cursor() {
    return line;
  }

  /** Moves to the first field of the next line that has one. */
  boolean next() {
    try {
      while (!ended) {
        // The counts show whether a last line without a newline is all that was left to come.
        ended = !lines.next();
        if (lines.number() == 1 && rest().indexOf('\r') >= 0) {
          throw failure("lines end in CR alone; expected LF or CRLF");
        }
        if (hasField()) {
          return true;
        }
      }
      return false;
    } catch (IOException e) {
      throw IoErrors.at(place(), e);
    }
  }

  void require(String what) {
    if (!next()) {
      throw failure("the file ends where " + what + " should be");
    }
  }

  /** Moves to the next of the {@code count} lines that the file has promised. */
  void require(String what, long index, long count) {
    if (!next()) {
      throw failure("the file ends after " + index + " of " + count + " " + what);
    }
  }

  /** Skips blanks, and says whether the line goes on. */
  boolean hasField() {
    while (isBlank(line.peek())) {
      line.moveTo(line.at() + 1);
    }
    return !line.atEnd();
  }

  void endOfLine() {
    if (hasField()) {
      throw expected("the end of the line");
    }
  }

  String word(String what) {
    if (!hasField()) {
      throw expected(what);
    }
    int from = line.at();
    while (!atEndOfField()) {
      line.moveTo(line.at() + 1);
    }
    return line.text(from, line.at());
  }

  /** Takes the next field if it is {@code keyword} in any letter case. */
  boolean skipWord(String keyword) {
    int from = line.at();
    if (hasField() && word(keyword).equalsIgnoreCase(keyword)) {
      return true;
    }
    line.moveTo(from);
    return false;
  }

  /** What is left of the line, which stays unread. */
  String rest() {
    return hasField() ? line.text(line.at(), line.end()) : "";
  }

  /** A number as C or Java prints it, which may be infinite or not a number. */
  double anyNumber(String what) {
    hasField();
    int from = line.at();
    double plain = line.decimal();
    if (!Double.isNaN(plain) && atEndOfField()) {
      return plain;
    }
    line.moveTo(from);
    String word = word(what);
    if (isDecimal(word)) {
      return Double.parseDouble(word);
    }
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "nan", "-nan" -> Double.NaN;
      case "inf", "infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> throw expectedAt(from, what);
    };
  }

  double number(String what) {
    return numberFrom(-Double.MAX_VALUE, what);
  }

  /** A number of calls or samples, which has a fraction in a profile of means. */
  double amount(String what) {
    return numberFrom(0, what);
  }

  long count(String what) {
    return (long) whole(0, LARGEST_EXACT_INTEGER, what);
  }

  int id(String what) {
    return (int) whole(Integer.MIN_VALUE, Integer.MAX_VALUE, what);
  }

  static boolean isDecimal(String word) {
    return DECIMAL.matcher(word).matches();
  }

  String place() {
    return file + ":" + lines.number();
  }

  BadInputException failure(String problem) {
    return new BadInputException(place() + ": " + problem);
  }

  /** Quotes what stands at the cursor instead of {@code what}. */
  BadInputException expected(String what) {
    String rest = rest();
    String found = rest.isEmpty() ? "the end of the line" : quote(rest);
    return failure("expected " + what + ", found " + found);
  }

  BadInputException expectedAt(int index, String what) {
    line.moveTo(index);
    return expected(what);
  }

  private double numberFrom(double least, String what) {
    int from = line.at();
    double value = anyNumber(what);
    if (value >= least && Double.isFinite(value)) {
      return value;
    }
    throw expectedAt(from, what);
  }

  private double whole(double least, double most, String what) {
    int from = line.at();
    double value = numberFrom(least, what);
    if (value > most || value != Math.rint(value)) {
      throw expectedAt(from, what);
    }
    return value;
  }

  private boolean atEndOfField() {
    return line.atEnd() || isBlank(line.peek());
  }

  private static boolean isBlank(int character) {
    return character == ' ' || character == '\t';
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("'");
    text.codePoints()
        .limit(CHARACTERS_QUOTED)
        .forEach(
            character -> {
              if (Character.isISOControl(character)) {
                quoted.append(String.format("\\x%02x", character));
              } else {
                quoted.appendCodePoint(character);
              }
            });
    boolean truncated = text.codePointCount(0, text.length()) > CHARACTERS_QUOTED;
    return quoted.append(truncated ? "...'" : "'").toString();
  }
}
