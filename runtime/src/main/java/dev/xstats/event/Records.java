package dev.xstats.event;

/**
 * The binary form of an event, in 64-bit words.
 *
 * <pre>
 * 0   name (32 bits) | length in words (16) | category (8) | kind (8)
 * 1   System.nanoTime()
 * 2   thread id
 * 3   file (32; 0 for none) | line (32)
 * 4   value; for a message, its number of characters
 * 5.. by kind: a peer, or a message's characters, four to a word
 * </pre>
 *
 * Names and files are ids of a {@link Dictionary}. A record stands alone and states its length, so
 * a reader can start at any record and step over kinds that it does not use: a span or a link is a
 * new kind whose end time or token goes in word 5.
 */
public final class Records {
  /** A counter's event; the value is its amount. */
  public static final int COUNT = 1;

  /** A value row's event. */
  public static final int VALUE = 2;

  /** A time row's event; the value is in nanoseconds. */
  public static final int TIME = 3;

  /** A client's message. */
  public static final int MESSAGE = 4;

  static final int NANOS = 1;
  static final int THREAD = 2;
  static final int POSITION = 3;
  static final int PAYLOAD = 4;
  static final int EXTRA = 5;

  /** The length of a record with nothing after its value. */
  static final int SHORTEST = 5;

  static final int CHARS_PER_WORD = 4;

  private Records() {}

  /** The first word of a row's event. */
  public static long header(int kind, char category, int name) {
    return (long) name << 32 | SHORTEST << 16 | category << 8 | kind;
  }

  /** The first word of the same event with a peer. */
  public static long withPeer(long header) {
    return header + (1 << 16);
  }

  static long messageHeader(char category, int chars) {
    long textWords = (chars + CHARS_PER_WORD - 1L) / CHARS_PER_WORD;
    return header(MESSAGE, category, 0) + (textWords << 16);
  }

  static int length(long header) {
    return (int) header >>> 16;
  }
}
