package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.UnexpectedEndOfInputException;

/**
 * A JSON value that knows where it stands in its file, which Jackson's tree does not. A method that
 * finds something else than it was asked for throws {@link BadInputException} with that position.
 */
final class Json {
  /** The longest whole number. An exact sum has 128 bits, of which this leaves room for merging. */
  private static final int MOST_DIGITS = 38;

  private static final int LONGEST_QUOTE = 40;

  private record Members(Map<String, Json> byName) {}

  private record Elements(List<Json> list) {}

  private final String file;
  private final int line;
  private final int column;

  /** The member that is, or holds, this value. */
  private final String name;

  private final @Nullable Object value;

  private Json(String file, String name, JsonParser parser) {
    TokenStreamLocation start = parser.currentTokenLocation();
    this.file = file;
    this.line = start.getLineNr();
    this.column = start.getColumnNr();
    this.name = name;
    this.value =
        switch (parser.currentToken()) {
          case START_OBJECT -> readMembers(file, parser);
          case START_ARRAY -> readElements(file, name, parser);
          case VALUE_STRING -> parser.getString();
          case VALUE_NUMBER_INT -> parser.getNumberValue();
          case VALUE_NUMBER_FLOAT -> parser.getDecimalValue();
          case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
          default -> null;
        };
  }

  /** Reads the value that begins at the parser's token, and must be the last in the file. */
  static Json read(String file, JsonParser parser) {
    try {
      Json root = new Json(file, "report", parser);
      if (parser.nextToken() != null) {
        throw at(file, parser.currentTokenLocation(), "more text follows the report");
      }
      return root;
    } catch (JacksonException e) {
      TokenStreamLocation blamed = e.getLocation();
      boolean isKnown = blamed != null && blamed.getLineNr() > 0;
      throw at(file, isKnown ? blamed : parser.currentLocation(), why(e));
    } catch (NumberFormatException e) {
      throw at(file, parser.currentTokenLocation(), "the number is out of range");
    }
  }

  private static String why(JacksonException failure) {
    if (failure instanceof UnexpectedEndOfInputException
        || failure.getCause() instanceof EOFException
        || failure.getOriginalMessage().startsWith("Unexpected end-of-input")) {
      return "the file is cut here";
    }
    // The rest is advice for Jackson's own users.
    String cause =
        failure
            .getOriginalMessage()
            .replaceFirst("(?s)[:,]? \\(?[^:,(]*(`|Feature |\\[Source).*", "");
    return failure.getCause() instanceof IOException ? cause : "not valid JSON: " + cause;
  }

  private static BadInputException at(String file, TokenStreamLocation place, String problem) {
    return at(file, place.getLineNr(), place.getColumnNr(), problem);
  }

  private static BadInputException at(String file, int line, int column, String problem) {
    return new BadInputException(file + ":" + line + ":" + column + ": " + problem);
  }

  private static Members readMembers(String file, JsonParser parser) {
    Map<String, Json> members = new LinkedHashMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      parser.nextToken();
      Json member = new Json(file, name, parser);
      if (members.put(name, member) != null) {
        throw member.bad(quote(name) + " is given twice");
      }
    }
    return new Members(members);
  }

  private static Elements readElements(String file, String name, JsonParser parser) {
    List<Json> elements = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      elements.add(new Json(file, name, parser));
    }
    return new Elements(List.copyOf(elements));
  }

  /** An exception for a problem at this value's position. */
  BadInputException bad(String problem) {
    return at(file, line, column, problem);
  }

  BadInputException expected(String what) {
    String found;
    if (value instanceof Members || value instanceof Elements) {
      found = value instanceof Members ? "an object" : "an array";
    } else {
      found = value instanceof String text ? quote(text) : String.valueOf(value);
    }
    return bad("expected " + what + " in " + quote(name) + ", found " + found);
  }

  static String quote(String text) {
    return '"'
        + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text)
        + '"';
  }

  Map<String, Json> members() {
    if (value instanceof Members members) {
      return members.byName();
    }
    throw expected("an object");
  }

  /** The member, or null if it is absent or null. */
  @Nullable Json find(String member) {
    Json found = members().get(member);
    return found == null || found.value == null ? null : found;
  }

  Json get(String member) {
    Json found = members().get(member);
    if (found == null) {
      throw bad("this object lacks " + quote(member));
    }
    return found;
  }

  List<Json> elements() {
    if (value instanceof Elements elements) {
      return elements.list();
    }
    throw expected("an array");
  }

  String text() {
    if (value instanceof String text) {
      return text;
    }
    throw expected("a string");
  }

  /** The text of a member, or null if it has none. */
  @Nullable String findText(String member) {
    Json found = find(member);
    return found == null ? null : found.text();
  }

  boolean isTrue() {
    if (value instanceof Boolean yes) {
      return yes;
    }
    throw expected("true or false");
  }

  /** The constant whose name, in lower case, this is. */
  <E extends Enum<E>> E constantOf(E[] constants) {
    for (E constant : constants) {
      if (constant.name().equalsIgnoreCase(text())) {
        return constant;
      }
    }
    throw expected("one of " + Arrays.toString(constants).toLowerCase(Locale.ROOT));
  }

  /** A whole number, which a tool may have rewritten as {@code 1e+17} or {@code 4.0}. */
  BigInteger exact() {
    if (value instanceof Integer || value instanceof Long) {
      return BigInteger.valueOf(((Number) value).longValue());
    }
    if (value instanceof Number) {
      BigDecimal number = new BigDecimal(value.toString());
      if ((long) number.precision() - number.scale() <= MOST_DIGITS
          && number.stripTrailingZeros().scale() <= 0) {
        return number.toBigInteger();
      }
    }
    throw expected("a whole number of up to " + MOST_DIGITS + " digits");
  }

  long number(long least, long most) {
    BigInteger number = exact();
    if (number.bitLength() >= Long.SIZE
        || number.longValue() < least
        || number.longValue() > most) {
      throw expected("a number from " + least + " to " + most);
    }
    return number.longValue();
  }

  long signed() {
    return number(Long.MIN_VALUE, Long.MAX_VALUE);
  }

  long natural() {
    return number(0, Long.MAX_VALUE);
  }

  int positiveInt() {
    return (int) number(1, Integer.MAX_VALUE);
  }
}
