package dev.xstats.text;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Builds JSON text. A block puts each member on a line of its own; a line keeps all that it holds
 * on one, so that a file can be searched and compared row by row.
 */
public final class JsonWriter {
  private final StringBuilder text = new StringBuilder();

  /** The closing brackets that are due, outermost first. */
  private final StringBuilder open = new StringBuilder();

  /** How many of them belong to blocks. */
  private int blocks;

  private boolean isFirst = true;
  private boolean followsName;

  /** Opens an object or array, by its bracket, with a line for each member. */
  public JsonWriter block(char bracket) {
    boolean inLine = blocks < open.length();
    line(bracket);
    blocks += inLine ? 0 : 1;
    return this;
  }

  /** Opens an object or array that stays on one line. */
  public JsonWriter line(char bracket) {
    separate();
    text.append(bracket);
    open.append(bracket == '{' ? '}' : ']');
    isFirst = true;
    return this;
  }

  /** Closes the innermost object or array. */
  public JsonWriter end() {
    int depth = open.length() - 1;
    if (depth < blocks) {
      blocks = depth;
      if (!isFirst) {
        newLine(depth);
      }
    }
    text.append(open.charAt(depth));
    open.setLength(depth);
    isFirst = false;
    return this;
  }

  /** Writes the name of the next member. */
  public JsonWriter name(String name) {
    value(name);
    text.append(": ");
    followsName = true;
    return this;
  }

  /** Writes a string, or null. */
  public JsonWriter value(@Nullable String value) {
    separate();
    if (value == null) {
      text.append("null");
    } else {
      text.append('"');
      for (int i = 0; i < value.length(); i = value.offsetByCodePoints(i, 1)) {
        appendEscaped(value.codePointAt(i));
      }
      text.append('"');
    }
    return this;
  }

  /** Writes a constant's name, in lower case. */
  public JsonWriter value(Enum<?> value) {
    return value(value.name().toLowerCase(Locale.ROOT));
  }

  /** Writes a whole number. */
  public JsonWriter value(long value) {
    return bare(Long.toString(value));
  }

  /** Writes a whole number of any size. */
  public JsonWriter value(BigInteger value) {
    return bare(value.toString());
  }

  /** Writes a number, with no exponent and no zero at the end of its fraction. */
  public JsonWriter value(BigDecimal value) {
    return bare(value.stripTrailingZeros().toPlainString());
  }

  /** Writes true or false. */
  public JsonWriter value(boolean value) {
    return bare(Boolean.toString(value));
  }

  /** Writes texts as one object, in the order of their keys. */
  public JsonWriter object(Map<?, String> texts) {
    line('{');
    new TreeMap<>(texts).forEach((key, value) -> name(key.toString()).value(value));
    return end();
  }

  /** Returns the text so far, and forgets it, so that a long document need not be held whole. */
  public String drain() {
    String drained = text.toString();
    text.setLength(0);
    return drained;
  }

  private JsonWriter bare(String token) {
    separate();
    text.append(token);
    return this;
  }

  private void appendEscaped(int codePoint) {
    if (codePoint == '"' || codePoint == '\\') {
      text.append('\\').append((char) codePoint);
    } else if (Character.isISOControl(codePoint)) {
      text.append(Escapes.escape((char) codePoint));
    } else {
      // Half a surrogate pair has no UTF-8, and strict readers refuse its escape.
      boolean half = Character.getType(codePoint) == Character.SURROGATE;
      text.appendCodePoint(half ? 0xFFFD : codePoint);
    }
  }

  private void separate() {
    if (!followsName && !open.isEmpty()) {
      text.append(isFirst ? "" : ",");
      if (open.length() == blocks) {
        newLine(blocks);
      } else if (!isFirst) {
        text.append(' ');
      }
    }
    isFirst = false;
    followsName = false;
  }

  private void newLine(int depth) {
    text.append('\n').append("  ".repeat(depth));
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
