package dev.xstats.cli.render;

import java.io.Writer;
import java.math.BigInteger;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Writes maps, lists, numbers and texts as JSON for the page's scripts. */
final class JsonTree {
  /**
   * The longest text: far more than a name needs. A page must not grow with the length of a run's
   * messages.
   */
  private static final int MAX_TEXT = 1_000;

  private static final int EXACT_BITS = 53;

  private JsonTree() {}

  /** Takes names and values in turn, and leaves out a member that is null. */
  static Map<String, Object> object(@Nullable Object... members) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < members.length; i += 2) {
      Object value = members[i + 1];
      if (value != null) {
        object.put(String.valueOf(members[i]), value);
      }
    }
    return object;
  }

  static <T> List<Object> each(Collection<T> items, Function<T, Object> toJson) {
    return items.stream().map(toJson).toList();
  }

  static void write(Object tree, Writer out) {
    try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), out)) {
      write(tree, json);
    }
  }

  private static void write(Object value, JsonGenerator json) {
    if (value instanceof Map<?, ?> object) {
      json.writeStartObject();
      object.forEach((name, member) -> write(member, json.writeName(name.toString())));
      json.writeEndObject();
    } else if (value instanceof Collection<?> array) {
      json.writeStartArray();
      array.forEach(element -> write(element, json));
      json.writeEndArray();
    } else if (value instanceof Boolean truth) {
      json.writeBoolean(truth);
    } else if (value instanceof Double real && !Double.isFinite(real)) {
      json.writeNull();
    } else if (value instanceof BigInteger big && big.bitLength() > EXACT_BITS) {
      // As a number it would lose its last digits in the browser.
      json.writeString(big.toString());
    } else if (value instanceof Number) {
      json.writeNumber(value.toString());
    } else {
      String text = value.toString();
      json.writeString(text.length() > MAX_TEXT ? truncate(text) : text);
    }
  }

  private static String truncate(String text) {
    int end = Character.isLowSurrogate(text.charAt(MAX_TEXT)) ? MAX_TEXT - 1 : MAX_TEXT;
    return text.substring(0, end) + "...";
  }
}
