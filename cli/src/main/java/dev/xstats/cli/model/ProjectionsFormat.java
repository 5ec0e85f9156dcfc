package dev.xstats.cli.model;

/** The record codes of Projections logs, and what XStats adds to a set that it writes. */
public final class ProjectionsFormat {
  public static final String LOG_HEADER = "PROJECTIONS-RECORD";

  public static final int CREATION = 1;
  public static final int BEGIN_ENTRY = 2;
  public static final int END_ENTRY = 3;
  public static final int ENQUEUE = 4;
  public static final int DEQUEUE = 5;
  public static final int BEGIN_COMPUTATION = 6;
  public static final int END_COMPUTATION = 7;
  public static final int BEGIN_INTERRUPT = 8;
  public static final int END_INTERRUPT = 9;
  public static final int MESSAGE_RECEIVED = 10;
  public static final int BEGIN_TRACE = 11;
  public static final int END_TRACE = 12;
  public static final int USER_EVENT = 13;
  public static final int BEGIN_IDLE = 14;
  public static final int END_IDLE = 15;
  public static final int BEGIN_PACK = 16;
  public static final int END_PACK = 17;
  public static final int BEGIN_UNPACK = 18;
  public static final int END_UNPACK = 19;
  public static final int BROADCAST = 20;
  public static final int MULTICAST = 21;
  public static final int BEGIN_FUNCTION = 22;
  public static final int END_FUNCTION = 23;
  public static final int USER_INTEGER = 26;
  public static final int MEMORY = 27;
  public static final int NOTE = 28;
  public static final int NOTE_OVER_SPAN = 29;
  public static final int STATISTIC = 32;
  public static final int BEGIN_USER_SPAN = 98;
  public static final int END_USER_SPAN = 99;
  public static final int USER_PAIR = 100;

  // The viewer skips keywords that it does not know. Each line ends in a URL-encoded name.

  /**
   * Begins a line {@code pe rank threadId name}. A set that has such lines also has {@link
   * #PIECE}s.
   */
  public static final String THREAD_KEYWORD = "XSTATS_THREAD";

  /** Begins a line {@code entryId kind name}. */
  public static final String ENTRY_KEYWORD = "XSTATS_ENTRY";

  /** Begins a line {@code eventId kind name}. */
  public static final String EVENT_KEYWORD = "XSTATS_EVENT";

  /**
   * Marks a record that only splits a span. Entries do not nest, so a caller is split into pieces
   * around its callees. The mark is an extra last field of record 2, 3, 14 or 15, which the viewer
   * ignores.
   */
  public static final int PIECE = 1;

  /**
   * As an extra last field of a record, marks the beginning of a span that is {@link
   * EventDetails#continued}.
   */
  public static final int CONTINUED = 2;

  /** As an extra last field of a record, marks the end of a span that never finished. */
  public static final int UNFINISHED = 3;

  private ProjectionsFormat() {}
}
