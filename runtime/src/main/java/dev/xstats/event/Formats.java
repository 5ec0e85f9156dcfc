package dev.xstats.event;

import dev.xstats.host.Headroom;
import dev.xstats.text.Messages;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The constant formats that records refer to by number. */
final class Formats {
  /** Keeps a program that generates or reloads classes from filling the heap. */
  private static final int MOST = 4096;

  private static final int SLOTS = 1024;

  private final NameTable<String> ids = new NameTable<>(MOST);
  private final Map<String, ParsedFormat> parsed = new ConcurrentHashMap<>();

  /** Quicker than the map. Threads race here harmlessly, as an entry's fields are final. */
  private final @Nullable ParsedFormat[] byHash = new ParsedFormat[SLOTS];

  /** A format with its number; null if it cannot have one, or there is no room to give it one. */
  @SuppressWarnings("ReferenceEquality") // Constants are interned, and the map finds any other.
  @Nullable ParsedFormat find(String format) {
    ParsedFormat known = byHash[format.hashCode() & (SLOTS - 1)];
    return known != null && known.text == format ? known : lookUp(format);
  }

  private @Nullable ParsedFormat lookUp(String format) {
    ParsedFormat known = parsed.get(format);
    return known != null ? known : add(format);
  }

  private @Nullable ParsedFormat add(String format) {
    if (!Messages.fits(format.length()) || parsed.size() >= MOST || !Headroom.isEnough()) {
      return null;
    }
    int id = ids.idOf(format);
    if (id == NameTable.NONE) {
      return null;
    }
    ParsedFormat added = new ParsedFormat(format, id);
    parsed.put(format, added);
    byHash[format.hashCode() & (SLOTS - 1)] = added;
    return added;
  }

  ParsedFormat get(int id) {
    return Objects.requireNonNull(parsed.get(ids.get(id)));
  }
}
