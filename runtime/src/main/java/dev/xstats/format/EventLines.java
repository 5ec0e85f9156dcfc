package dev.xstats.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.event.Events;
import dev.xstats.event.Records;
import dev.xstats.model.RowSpec;
import dev.xstats.text.Escapes;
import dev.xstats.text.Messages;
import dev.xstats.text.Utf8Buffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes event lines. It keeps the encoded text of each row, file and the last thread, so that a
 * row's line is a few copies and numbers. One thread at a time uses it.
 */
public final class EventLines {
  private static final byte[] AFTER_TIME = "s>".getBytes(UTF_8);
  private static final byte[] MICROS = "us".getBytes(UTF_8);
  private static final byte[] BEFORE_PEER = ",  node = ".getBytes(UTF_8);
  private static final int VALUE_WIDTH = 6;

  /** {@code NAME}, and {@code NAME: desc = }. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record RowText(byte[] bare, byte[] beforeValue) {}

  private final LineShapes shapes;
  private final char[] message = new char[Messages.LONGEST];
  private final List<@Nullable RowText> rows = new ArrayList<>();
  private final List<byte @Nullable []> files = new ArrayList<>();
  private long thread;
  private byte @Nullable [] threadPrefix;

  /** Makes a formatter for one rank. */
  public EventLines(LineShapes shapes) {
    this.shapes = shapes;
  }

  /** Appends all that comes before the message. */
  public void appendPrefix(Events event, Utf8Buffer out) {
    appendThreadAndTime(event.thread(), event.nanos(), out);
    if (event.fileId() != 0) {
      out.bytes(fileText(event)).number(event.line(), 1, ' ').ascii(']');
    }
    appendCategory(event.category(), out);
  }

  /** Appends a whole line of XStats' own. */
  public void appendOwn(long thread, long nanos, char category, String text, Utf8Buffer out) {
    appendThreadAndTime(thread, nanos, out);
    appendCategory(category, out);
    out.text(Escapes.oneLine(text)).ascii('\n');
  }

  private void appendThreadAndTime(long id, long nanos, Utf8Buffer out) {
    if (threadPrefix == null || id != thread) {
      thread = id;
      threadPrefix = (shapes.rank() + "(" + Long.toHexString(id) + ") ").getBytes(UTF_8);
    }
    long micros = shapes.sinceStart(nanos) / 1000;
    out.bytes(threadPrefix)
        .number(micros / 1_000_000, 1, ' ')
        .ascii('.')
        .number(micros % 1_000_000, 6, '0')
        .bytes(AFTER_TIME);
  }

  private static void appendCategory(char category, Utf8Buffer out) {
    out.ascii(' ').ascii('(').ascii(category).ascii(')').ascii(' ');
  }

  /** Appends the message, with no newline. */
  public void appendMessage(Events event, Utf8Buffer out) {
    int kind = event.kind();
    if (kind == Records.MESSAGE) {
      int length = event.copyText(message);
      if (!out.plainText(message, length)) {
        out.text(Escapes.indented(new String(message, 0, length)));
      }
      return;
    }
    RowText row = rowText(event);
    long value = event.value();
    if (kind == Records.COUNT && value == 1) {
      out.bytes(row.bare());
    } else if (kind == Records.TIME) {
      out.bytes(row.beforeValue())
          .number(value / 1000, VALUE_WIDTH - 4, ' ')
          .ascii('.')
          .number(value % 1000, 3, '0')
          .bytes(MICROS);
    } else {
      out.bytes(row.beforeValue()).number(value, VALUE_WIDTH, ' ');
    }
    if (event.hasPeer()) {
      out.bytes(BEFORE_PEER).number(event.peer(), 1, ' ');
    }
  }

  private RowText rowText(Events event) {
    RowText text = cached(rows, event.rowId());
    if (text == null) {
      RowSpec row = event.row().row();
      text = new RowText(encode(row.name()), encode(row.name() + ": " + row.description() + " = "));
      rows.set(event.rowId(), text);
    }
    return text;
  }

  private byte[] fileText(Events event) {
    byte[] text = cached(files, event.fileId());
    if (text == null) {
      // A bracket would end the position early, and let the rest pass for category and message.
      text = encode(" [" + event.file().replace("]", Escapes.escape(']')) + ":");
      files.set(event.fileId(), text);
    }
    return text;
  }

  private static <T> @Nullable T cached(List<@Nullable T> cache, int id) {
    while (cache.size() <= id) {
      cache.add(null);
    }
    return cache.get(id);
  }

  private static byte[] encode(String text) {
    return Escapes.oneLine(text).getBytes(UTF_8);
  }
}
