package dev.xstats.event;

/**
 * The binary form of an event, in 64-bit words.
 *
 * <pre>
 * 0   name (32 bits) | length in words (16) | category (8) | kind (8)
 * 1   Clock.nanos()
 * 2   thread id
 * 3   file (32; 0 for none) | line (32)
 * 4   value; for a message, its number of characters
 * 5.. a message's characters, four to a word. A row's event may have
 * 5   characters of its instance's name + 1, or 0 (31) | has a peer (1) | peer (32)
 * 6.. those characters
 * </pre>
 *
 * EventNames and files are ids of a {@link NameTable}. A record stands alone and states its length,
 * so a reader can start at any record and step over kinds that it does not use. Those from {@link
 * #MARK} on are for the timeline alone.
 */
public final class EventRecords {
  /** A counter's event; the value is its amount. */
  public static final int COUNT = 1;

  /** A value row's event. */
  public static final int VALUE = 2;

  /** A time row's event; the value is in nanoseconds. */
  public static final int TIME = 3;

  /** A client's message. */
  public static final int MESSAGE = 4;

  /**
   * A message that is yet to be formatted: the name is its format's, and the rest are {@link
   * ArgumentWords}. A cursor presents it as a {@link #MESSAGE}.
   */
  static final int PRINTF = 5;

  /** A mark, laid out as a message. */
  public static final int MARK = 6;

  /** A value whose name is where an instance's would be. */
  public static final int NAMED_LONG = 7;

  /** A named value, laid out as {@link #NAMED_LONG} but with the bits of a {@code double}. */
  public static final int NAMED_DOUBLE = 8;

  /** The sending of a message; the value is its bytes, and word 5 its link. */
  public static final int SEND = 9;

  /** The receipt of one; word 5 is its link. */
  public static final int RECEIVE = 10;

  /** The bytes of the heap that are in use. */
  public static final int MEMORY = 11;

  /** The end of a wait for room in the buffers; the value is its nanoseconds. */
  public static final int PAUSE = 12;

  /**
   * The start of a span; the name is a region's or a task's, and the value a {@link SpanKeys key}.
   * Word 5, if there is one, is the thread's CPU time.
   */
  public static final int BEGIN = 13;

  /** The end of the span with the same key, laid out as its start. */
  public static final int END = 14;

  /**
   * An annotation of the thread's next {@link #END} or {@link #STACK}, which has the same value.
   * The name is its key's, and its text is where an instance's name would be. One of XStats' own
   * has no letter.
   */
  public static final int TEXT_ANNOTATION = 15;

  /** An annotation whose number is word 5. */
  public static final int LONG_ANNOTATION = 16;

  /** An annotation whose word 5 has the bits of a {@code double}. */
  public static final int DOUBLE_ANNOTATION = 17;

  /** A look at a slow call of another thread. All that was seen is in its annotations. */
  public static final int STACK = 18;

  /** The end of a pause of the JVM, laid out as {@link #NAMED_LONG}: its cause and nanoseconds. */
  public static final int JVM_PAUSE = 19;

  /** The category of an event that has none. */
  public static final char NO_LETTER = ' ';

  /** Stands for the CPU time of a span that has none. */
  public static final long NO_CPU = -1;

  static final int NANOS = 1;
  static final int THREAD = 2;
  static final int POSITION = 3;
  static final int PAYLOAD = 4;
  static final int EXTRA = 5;

  /** The length of a record with nothing after its value. */
  static final int SHORTEST = 5;

  static final int CHARS_PER_WORD = 4;

  /** The most characters of an instance's name that a record holds. */
  public static final int LONGEST_INSTANCE = 200;

  static final long HAS_PEER = 1L << 32;
  static final int INSTANCE_SHIFT = 33;

  private EventRecords() {}

  /** The first word of a row's event. */
  public static long header(int kind, char category, int name) {
    return (long) name << 32 | SHORTEST << 16 | category << 8 | kind;
  }

  /** The first word of the same event with nothing after its value. */
  static long shortest(long header) {
    return (header & ~0xffff_0000L) | SHORTEST << 16;
  }

  /** The first word of the same event with a peer. */
  public static long withPeer(long header) {
    return header + (1 << 16);
  }

  /** The first word of the same event on an instance, with or without a peer. */
  public static long withInstance(long header, String name) {
    return withPeer(header) + ((long) textWords(name.length()) << 16);
  }

  /** A text cut to {@link #LONGEST_INSTANCE}. */
  static String asName(String text) {
    return text.substring(0, Math.min(text.length(), LONGEST_INSTANCE));
  }

  /** Word 5 for a peer. */
  public static long peer(int peer) {
    return HAS_PEER | Integer.toUnsignedLong(peer);
  }

  /** What an instance adds to word 5. Its name is in the record, as there is no end to them. */
  public static long instance(String name) {
    return (name.length() + 1L) << INSTANCE_SHIFT;
  }

  /** The word at which a record's characters begin. */
  static int textStart(long header) {
    return isText(header) ? EXTRA : EXTRA + 1;
  }

  /** The kind in a first word. */
  public static int kind(long header) {
    return (int) header & 0xff;
  }

  static boolean isText(long header) {
    return kind(header) >= MESSAGE && kind(header) <= MARK;
  }

  static boolean isTimelineOnly(long header) {
    return kind(header) >= MARK;
  }

  static int textWords(int chars) {
    return (chars + CHARS_PER_WORD - 1) >>> 2;
  }

  /** Stores characters from index {@code from}; {@code mask} wraps the index, or is -1. */
  static void putText(long[] words, int mask, int from, String text) {
    int at = from;
    int i = 0;
    for (; i + CHARS_PER_WORD <= text.length(); i += CHARS_PER_WORD) {
      words[at++ & mask] =
          text.charAt(i)
              | (long) text.charAt(i + 1) << 16
              | (long) text.charAt(i + 2) << 32
              | (long) text.charAt(i + 3) << 48;
    }
    if (i < text.length()) {
      long word = 0;
      for (int shift = 0; i < text.length(); shift += Character.SIZE) {
        word |= (long) text.charAt(i++) << shift;
      }
      words[at & mask] = word;
    }
  }

  static void getText(long[] words, int from, char[] into, int length) {
    for (int i = 0; i < length; i++) {
      into[i] = (char) (words[from + (i >> 2)] >>> (Character.SIZE * (i & 3)));
    }
  }

  static long printfHeader(char category, int format, int argumentWords) {
    return header(PRINTF, category, format) + ((long) argumentWords << 16);
  }

  static long textHeader(int kind, char category, int chars) {
    return header(kind, category, 0) + ((long) textWords(chars) << 16);
  }

  /** A header as long as this record and a pause together. */
  static long withPause(long header) {
    return header + (SHORTEST << 16);
  }

  static int length(long header) {
    return (int) header >>> 16;
  }
}
