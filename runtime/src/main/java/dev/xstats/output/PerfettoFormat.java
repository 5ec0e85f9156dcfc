package dev.xstats.output;

import java.util.Set;

/**
 * The numbers of Perfetto's fields, and the words of the timeline that XStats writes in them. The
 * runtime and the command line both use it.
 */
public final class PerfettoFormat {
  public static final int VERSION = 1;

  public static final String START_NOTE = "XStats start";
  public static final String DROPPED_NOTE = "XStats dropped";
  public static final String OVERWRITTEN_NOTE = "XStats overwritten";
  public static final String END_NOTE = "XStats end";
  public static final String STACK_NOTE = "XStats stack";
  public static final String TIMER_LANE = "timers";
  public static final String VIRTUAL_LANE = "virtual threads";
  public static final String PAUSE_LANE = "JVM pauses";

  // Categories, besides the word of each SpanKind.
  public static final String NOTE = "xstats";
  public static final String SEND = "send";
  public static final String RECEIVE = "receive";

  // Annotations.
  public static final String FORMAT = "format";
  public static final String RANK = "rank";
  public static final String SIZE = "size";
  public static final String BYTES = "bytes";
  public static final String UNFINISHED = "unfinished";
  public static final String CONTINUED = "continued";

  /** On each start of a file that the command line wrote. */
  public static final String CONVERTED = "converted";

  /** On the start of a file whose calls are timed by ticks: the nanoseconds between two. */
  public static final String TICK = "tick";

  /** On a receive of a broadcast that was given a flow id of its own. */
  public static final String LINK = "link";

  /** On the start of a file with only slow spans: the least length, in nanoseconds. */
  public static final String THRESHOLD = "threshold";

  /** On the start of a file's second or later piece: its number. */
  public static final String PIECE = "piece";

  /** On the start of a ring's file: the nanoseconds from the rank's start to its writing. */
  public static final String TAKEN = "taken";

  /** On the begin of a span that an earlier piece has begun too. */
  public static final String CARRIED = "carried";

  // On the note of a stack. The first is also on the outermost span of a virtual thread.
  public static final String THREAD = "thread";
  public static final String THREAD_NAME = "thread_name";
  public static final String CALL = "call";
  public static final String OPEN = "open";
  public static final String STATE = "thread_state";
  public static final String LOCK = "waits_for";
  public static final String OWNER = "lock_owner";
  public static final String STACK = "stack";
  public static final String LAST = "last_look";

  /** The keys that readers act on. Where the program uses one, it gets an underscore after it. */
  public static final Set<String> RESERVED =
      Set.of(
          BYTES,
          UNFINISHED,
          CONTINUED,
          LINK,
          CARRIED,
          THREAD,
          THREAD_NAME,
          CALL,
          OPEN,
          STATE,
          LOCK,
          OWNER,
          STACK,
          LAST,
          "dropped",
          "overwritten");

  public static final int WALL_CLOCK = 1;
  public static final int SEQUENCE_CLOCK = 64;

  /**
   * {@code TracePacket}, and the field of {@code Trace} that repeats it. {@code
   * TracePacketDefaults} has the same numbers for the clock and the event.
   */
  public static final class Packet {
    public static final int IN_TRACE = 1;

    public static final int CLOCK_SNAPSHOT = 6;
    public static final int TIMESTAMP = 8;
    public static final int SEQUENCE = 10;
    public static final int EVENT = 11;
    public static final int INTERNED = 12;
    public static final int FLAGS = 13;
    public static final int CLOCK = 58;
    public static final int DEFAULTS = 59;
    public static final int TRACK = 60;
    public static final int FIRST_ON_SEQUENCE = 87;

    public static final int STATE_CLEARED = 1;
    public static final int NEEDS_STATE = 2;

    private Packet() {}
  }

  /** {@code TrackEvent}. {@code TrackEventDefaults} has the same number for the track. */
  public static final class Event {
    public static final int CATEGORY_IIDS = 3;
    public static final int ANNOTATIONS = 4;
    public static final int TYPE = 9;
    public static final int NAME_IID = 10;
    public static final int TRACK = 11;
    public static final int CATEGORIES = 22;
    public static final int THREAD_MICROS = 17;
    public static final int NAME = 23;
    public static final int LONG_VALUE = 30;
    public static final int LOCATION_IID = 34;
    public static final int DOUBLE_VALUE = 44;
    public static final int FLOW_IDS = 47;

    public static final int BEGIN = 1;
    public static final int END = 2;
    public static final int INSTANT = 3;
    public static final int COUNTER = 4;

    private Event() {}
  }

  /** {@code TrackDescriptor} and the descriptors in it. */
  public static final class Track {
    public static final int UUID = 1;
    public static final int NAME = 2;
    public static final int PROCESS = 3;
    public static final int THREAD = 4;
    public static final int PARENT = 5;
    public static final int COUNTER = 8;
    public static final int DESCRIPTION = 14;

    public static final int PID = 1;
    public static final int TID = 2;
    public static final int THREAD_NAME = 5;
    public static final int PROCESS_NAME = 6;
    public static final int UNIT = 3;
    public static final int UNIT_NAME = 6;

    public static final int UNIT_BYTES = 3;

    private Track() {}
  }

  /** {@code DebugAnnotation}. */
  public static final class Annotation {
    public static final int NAME_IID = 1;
    public static final int LONG_VALUE = 4;
    public static final int DOUBLE_VALUE = 5;
    public static final int STRING_VALUE = 6;
    public static final int NAME = 10;

    private Annotation() {}
  }

  /** {@code InternedData} and its entries. */
  public static final class Interned {
    public static final int CATEGORIES = 1;
    public static final int EVENT_NAMES = 2;
    public static final int ANNOTATION_NAMES = 3;
    public static final int LOCATIONS = 4;

    public static final int IID = 1;
    public static final int TEXT = 2;
    public static final int LINE = 4;

    private Interned() {}
  }

  /** {@code ClockSnapshot} and its clocks. */
  public static final class Snapshot {
    public static final int CLOCKS = 1;
    public static final int PRIMARY = 2;

    public static final int ID = 1;
    public static final int TIME = 2;
    public static final int INCREMENTAL = 3;

    private Snapshot() {}
  }

  private PerfettoFormat() {}

  /** A thread's id in a file, where those of all ranks must differ. */
  public static long tid(long id, int rank, int size) {
    return (id - 1) * size + rank + 1;
  }
}
