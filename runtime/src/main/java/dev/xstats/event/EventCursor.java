package dev.xstats.event;

import dev.xstats.host.Clock;
import dev.xstats.model.RowName;
import dev.xstats.text.Messages;
import dev.xstats.text.Utf8Buffer;
import org.jspecify.annotations.Nullable;

/** A cursor over the events of a batch. */
public final class EventCursor {
  private final Batch batch;
  private final long[] words;
  private final EventNames names;
  private final boolean withTimeline;
  private int at;
  private int next;

  /** Saves taking the lock of the names for a run of one message. */
  private @Nullable ParsedFormat lastFormat;

  EventCursor(Batch batch, EventNames names, boolean withTimeline) {
    this.withTimeline = withTimeline;
    this.batch = batch;
    this.words = batch.words;
    this.names = names;
  }

  /** Moves to the next event; false if there is none. */
  public boolean next() {
    while (next < batch.length) {
      at = next;
      next += EventRecords.length(words[at]);
      if (withTimeline || !EventRecords.isTimelineOnly(words[at])) {
        return true;
      }
    }
    return false;
  }

  /** One of the kinds in {@link EventRecords}. */
  public int kind() {
    return isPrintf() ? EventRecords.MESSAGE : EventRecords.kind(words[at]);
  }

  private boolean isPrintf() {
    return EventRecords.kind(words[at]) == EventRecords.PRINTF;
  }

  private ParsedFormat format() {
    if (lastFormat == null || lastFormat.id != nameId()) {
      lastFormat = names.formats.get(nameId());
    }
    return lastFormat;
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
    return names.task(nameId());
  }

  /** The key of an annotation. */
  public String key() {
    return nameId() == NameTable.NONE ? "(other keys)" : names.keys.get(nameId());
  }

  /** The thread's CPU time at a span's start or end, or {@link EventRecords#NO_CPU}. */
  public long cpuNanos() {
    return next - at > EventRecords.SHORTEST ? number() : EventRecords.NO_CPU;
  }

  /** The link of a message that is sent or received, or the number of an annotation. */
  public long number() {
    return words[at + EventRecords.EXTRA];
  }

  /** The value of {@link Clock#nanos} at the event. */
  public long nanos() {
    return words[at + EventRecords.NANOS];
  }

  /** The id of the thread. */
  public long thread() {
    return words[at + EventRecords.THREAD];
  }

  /** A number that is equal for events of one source line. */
  public long position() {
    return words[at + EventRecords.POSITION];
  }

  /** Whether the event has a source line. */
  public boolean hasPosition() {
    return position() >>> 32 != NameTable.NONE;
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
    return words[at + EventRecords.PAYLOAD];
  }

  /** Whether a row's event names a peer. */
  public boolean hasPeer() {
    return (extra() & EventRecords.HAS_PEER) != 0;
  }

  private long extra() {
    return next - at > EventRecords.SHORTEST && !EventRecords.isText(words[at])
        ? words[at + EventRecords.EXTRA]
        : 0;
  }

  /** Whether a row's event was recorded on an instance. */
  public boolean hasInstance() {
    return extra() >>> EventRecords.INSTANCE_SHIFT != 0;
  }

  /** The name of the instance that a row's event was recorded on, if any. */
  public @Nullable String instance() {
    int length = (int) (extra() >>> EventRecords.INSTANCE_SHIFT) - 1;
    if (length < 0) {
      return null;
    }
    char[] name = new char[length];
    copyText(name, length);
    return new String(name);
  }

  /** The peer. */
  public int peer() {
    return (int) words[at + EventRecords.EXTRA];
  }

  /** Appends a message that is printable ASCII, if there is a quick way; says whether it did. */
  public boolean appendPlainText(Utf8Buffer out) {
    return isPrintf()
        ? ArgumentWords.appendPlain(format(), words, at, out)
        : out.plainText(words, at + EventRecords.EXTRA, (int) value());
  }

  /** Copies a message into an array of at least {@link Messages#LONGEST}; returns its length. */
  public int copyText(char[] into) {
    if (isPrintf()) {
      String text = ArgumentWords.format(format(), words, at);
      text.getChars(0, text.length(), into, 0);
      return text.length();
    }
    int length = (int) value();
    copyText(into, length);
    return length;
  }

  private void copyText(char[] into, int length) {
    EventRecords.getText(words, at + EventRecords.textStart(words[at]), into, length);
  }
}
