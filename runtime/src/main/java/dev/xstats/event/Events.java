package dev.xstats.event;

import dev.xstats.host.Clock;
import dev.xstats.model.RowName;
import dev.xstats.text.Utf8Buffer;
import org.jspecify.annotations.Nullable;

/** A cursor over the events of a batch. */
public final class Events {
  private final Batch batch;
  private final long[] words;
  private final Names names;
  private final boolean withTimeline;
  private int at;
  private int next;

  Events(Batch batch, Names names, boolean withTimeline) {
    this.withTimeline = withTimeline;
    this.batch = batch;
    this.words = batch.words;
    this.names = names;
  }

  /** Moves to the next event; false if there is none. */
  public boolean next() {
    while (next < batch.length) {
      at = next;
      next += Records.length(words[at]);
      if (withTimeline || !Records.isTimelineOnly(words[at])) {
        return true;
      }
    }
    return false;
  }

  /** One of the kinds in {@link Records}. */
  public int kind() {
    return Records.kind(words[at]);
  }

  /** The category letter. */
  public char category() {
    return (char) (words[at] >>> 8 & 0xff);
  }

  /** A number that is equal for events of one kind, category and row. */
  public long subject() {
    return words[at] & ~0xffff_0000L;
  }

  /** The row of an event that is not a message. */
  public RowName row() {
    return names.rows.get(nameId());
  }

  /** The number of the row, the region or the task's name. */
  public int nameId() {
    return (int) (words[at] >>> 32);
  }

  /** The name of a task whose span begins. */
  public String taskName() {
    return nameId() == Dictionary.NONE ? "(other tasks)" : names.tasks.get(nameId());
  }

  /** The link of a message that is sent or received. */
  public long link() {
    return words[at + Records.EXTRA];
  }

  /** The value of {@link Clock#nanos} at the event. */
  public long nanos() {
    return words[at + Records.NANOS];
  }

  /** The id of the thread. */
  public long thread() {
    return words[at + Records.THREAD];
  }

  /** A number that is equal for events of one source line. */
  public long position() {
    return words[at + Records.POSITION];
  }

  /** Whether the event has a source line. */
  public boolean hasPosition() {
    return position() >>> 32 != Dictionary.NONE;
  }

  /** The source file of an event that has a position. */
  public String file() {
    return names.files.get((int) (position() >>> 32));
  }

  /** The source line. */
  public int line() {
    return (int) position();
  }

  /** The amount, value or duration. */
  public long value() {
    return words[at + Records.PAYLOAD];
  }

  /** Whether a row's event names a peer. */
  public boolean hasPeer() {
    return (extra() & Records.HAS_PEER) != 0;
  }

  private long extra() {
    return next - at > Records.SHORTEST && !Records.isText(words[at])
        ? words[at + Records.EXTRA]
        : 0;
  }

  /** Whether a row's event was recorded on an instance. */
  public boolean hasInstance() {
    return extra() >>> Records.INSTANCE_SHIFT != 0;
  }

  /** The name of the instance that a row's event was recorded on, if any. */
  public @Nullable String instance() {
    int length = (int) (extra() >>> Records.INSTANCE_SHIFT) - 1;
    if (length < 0) {
      return null;
    }
    char[] name = new char[length];
    copyText(name, length);
    return new String(name);
  }

  /** The peer. */
  public int peer() {
    return (int) words[at + Records.EXTRA];
  }

  /** Appends a message if it is all printable ASCII, and says whether it was. */
  public boolean appendPlainText(Utf8Buffer out) {
    return out.plainText(words, at + Records.EXTRA, (int) value());
  }

  /** Copies a message into an array of at least {@link Messages#LONGEST}; returns its length. */
  public int copyText(char[] into) {
    int length = (int) value();
    copyText(into, length);
    return length;
  }

  private void copyText(char[] into, int length) {
    int start = at + Records.textStart(words[at]);
    for (int i = 0; i < length; i++) {
      into[i] = (char) (words[start + (i >> 2)] >>> (Character.SIZE * (i & 3)));
    }
  }
}
