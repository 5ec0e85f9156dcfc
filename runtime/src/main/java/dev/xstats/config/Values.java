package dev.xstats.config;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the values of settings. Each parser throws with a message that says what is allowed. */
public final class Values {
  private static final Pattern PERIOD =
      Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) *(ms|s|m|min|h)");
  private static final Pattern SHORT_TIME =
      Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) *(ns|[uµμ]s|ms|s|m|min|h)");
  private static final Pattern SIZE =
      Pattern.compile("\\+?(\\d{1,13}(?:\\.\\d{1,9})?) *([kmg]?)(?:i?b)?");
  private static final double LARGEST_SIZE = 0x1p40;
  private static final Pattern WHOLE_NUMBER = Pattern.compile("\\d{1,9}");
  private static final Set<String> YES = Set.of("yes", "y", "true", "on", "1");
  private static final Set<String> NO = Set.of("no", "n", "false", "off", "0");
  private static final Duration LONGEST_PERIOD = Duration.ofDays(365);

  private static final int MOST_EDGES = 100;

  private Values() {}

  static boolean yesOrNo(String text) {
    String word = text.toLowerCase(Locale.ROOT);
    if (!YES.contains(word) && !NO.contains(word)) {
      throw new IllegalArgumentException("use yes, y, true, on or 1, or their opposites");
    }
    return YES.contains(word);
  }

  static int wholeNumber(String text, int least) {
    if (!WHOLE_NUMBER.matcher(text).matches() || Integer.parseInt(text) < least) {
      throw new IllegalArgumentException("use a whole number from " + least + " to 999999999");
    }
    return Integer.parseInt(text);
  }

  static long size(String text, long least) {
    Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
    if (size.matches()) {
      int shift = size.group(2).isEmpty() ? 0 : 10 * (1 + "kmg".indexOf(size.group(2)));
      double bytes = Math.scalb(Double.parseDouble(size.group(1)), shift);
      if (bytes >= (double) least && bytes <= LARGEST_SIZE) {
        return (long) bytes;
      }
    }
    throw new IllegalArgumentException(
        "use a size such as 64k, 2MB or 1G, from " + (least >> 10) + "k to 1024G");
  }

  /** A period, or zero for off. */
  public static Duration period(String text) {
    if (isOff(text)) {
      return Duration.ZERO;
    }
    Matcher period = PERIOD.matcher(text.toLowerCase(Locale.ROOT));
    if (period.matches()) {
      long unitMillis =
          switch (period.group(2)) {
            case "ms" -> 1;
            case "s" -> 1000;
            case "h" -> 3_600_000;
            default -> 60_000;
          };
      double millis = Double.parseDouble(period.group(1)) * (double) unitMillis;
      if (millis >= 1 && millis <= (double) LONGEST_PERIOD.toMillis()) {
        return Duration.ofMillis(Math.round(millis));
      }
    }
    throw new IllegalArgumentException(
        "use a number with a unit, such as 500ms, 10s, 5m or 1h, from 1ms to a year");
  }

  /**
   * A time in nanoseconds, or 0 for off.
   *
   * @param least the shortest that is allowed, as a user would write it, as is {@code most}
   */
  static long time(String text, String example, String least, String most) {
    long nanos = nanosOf(text);
    if (isOff(text) || (nanos >= nanosOf(least) && nanos <= nanosOf(most))) {
      return Math.max(nanos, 0);
    }
    throw new IllegalArgumentException(
        "use a number with a unit, such as "
            + example
            + ", from "
            + least
            + " to "
            + most
            + "; or off");
  }

  /** The nanoseconds from which a call is slow, or 0 for off. */
  public static long threshold(String text) {
    return time(text, "5ms", "1us", "24h");
  }

  /** The edges of a timer's buckets, in nanoseconds. */
  public static List<Long> timeEdges(List<String> texts) {
    List<Long> edges = new ArrayList<>();
    for (String text : texts) {
      edges.add(nanosOf(text.strip()));
      if (edges.contains(-1L)) {
        throw new IllegalArgumentException(
            "give each edge one of the units ns, us, ms, s, m and h, as in 10ms");
      }
      requireEdges(edges);
    }
    return List.copyOf(edges);
  }

  /** Refuses numbers that cannot be the edges of buckets. */
  public static void requireEdges(List<Long> edges) {
    if (edges.size() > MOST_EDGES) {
      throw new IllegalArgumentException("give at most " + MOST_EDGES + " edges");
    }
    for (int i = 1; i < edges.size(); i++) {
      if (edges.get(i) <= edges.get(i - 1)) {
        throw new IllegalArgumentException(
            "give the edges in rising order, each once; edge "
                + (i + 1)
                + " is not above the one before");
      }
    }
  }

  /** The nanoseconds of a number with a unit, or -1 if the text is not one. */
  private static long nanosOf(String text) {
    Matcher time = SHORT_TIME.matcher(text.toLowerCase(Locale.ROOT));
    if (!time.matches()) {
      return -1;
    }
    double unit =
        switch (time.group(2)) {
          case "ns" -> 1;
          case "ms" -> 1e6;
          case "s" -> 1e9;
          case "m", "min" -> 60e9;
          case "h" -> 3600e9;
          default -> 1e3;
        };
    return Math.round(Double.parseDouble(time.group(1)) * unit);
  }

  /** Names split by commas; none for off. */
  static List<String> destinations(String text) {
    if (isOff(text)) {
      return List.of();
    }
    return Arrays.stream(text.split(",", -1)).map(String::strip).filter(s -> !s.isEmpty()).toList();
  }

  static boolean isConsole(String text) {
    return Set.of("stdout", "stderr", "-").contains(text.toLowerCase(Locale.ROOT));
  }

  static boolean isOff(String text) {
    return NO.contains(text.toLowerCase(Locale.ROOT)) || text.equalsIgnoreCase("none");
  }

  /** Whether a list such as {@code 0,2-5} or {@code *} holds {@code rank}. */
  static boolean listsRank(String text, int rank) {
    boolean listed = false;
    for (String item : text.replaceAll("\\s*-\\s*", "-").split("[,\\s]+", -1)) {
      if (item.equals("*") || item.equalsIgnoreCase("all")) {
        listed = true;
      } else if (!item.isEmpty()) {
        int dash = item.indexOf('-');
        int first = rankIn(dash < 0 ? item : item.substring(0, dash), 0);
        int last = dash < 0 ? first : rankIn(item.substring(dash + 1), first);
        listed |= first <= rank && rank <= last;
      }
    }
    return listed;
  }

  private static int rankIn(String text, int least) {
    try {
      return wholeNumber(text, least);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("use ranks and rising ranges, such as 0,2-5, or *", e);
    }
  }
}
