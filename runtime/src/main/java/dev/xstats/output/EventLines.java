package dev.xstats.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.event.EventCursor;
import dev.xstats.event.EventRecords;
import dev.xstats.model.RowSpec;
import dev.xstats.text.Escapes;
import dev.xstats.text.Messages;
import dev.xstats.text.Utf8Buffer;
import org.jspecify.annotations.Nullable;

/**
 * Writes event lines. Neighbouring lines share their thread and millisecond, and a program has few
 * places that trace, so both stretches of text are kept encoded: a row's line is two copies and its
 * numbers. One thread at a time uses it.
 */
public final class EventLines {
  private static final int SITE_BITS = 13;
  private static final int VALUE_WIDTH = 6;
  private static final byte[] BEFORE_PEER = ",  node = ".getBytes(UTF_8);

  /** The text from the end of the time up to the value, or to a message. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Site(long subject, long position, byte[] text, int messageStart, String label) {}

  private final LineShapes shapes;
  private final char[] message = new char[Messages.LONGEST];
  private final @Nullable Site[] sites = new Site[1 << SITE_BITS];

  /** The text up to the last three digits of the time. */
  private final Utf8Buffer head = new Utf8Buffer();

  private long headThread;
  private long headMillis = -1;

  /** Makes a formatter for one rank. */
  public EventLines(LineShapes shapes) {
    this.shapes = shapes;
  }

  /**
   * Appends an event's line with no newline, and returns where in {@code out} its message begins.
   */
  public int append(EventCursor event, Utf8Buffer out) {
    long micros = shapes.sinceStart(event.nanos()) / 1000;
    long millis = micros / 1000;
    if (millis != headMillis || event.thread() != headThread) {
      // The head must match nothing if an error stops us halfway.
      headMillis = -1;
      headThread = event.thread();
      head.clear();
      shapes.appendUpToMillis(headThread, millis, head);
      headMillis = millis;
    }
    out.bytes(head.array(), head.length()).threeDigits((int) (micros - millis * 1000));

    int kind = event.kind();
    long value = event.value();
    boolean bare = kind == EventRecords.COUNT && value == 1;
    Site site = siteOf(event, bare);
    int messageStart = out.length() + site.messageStart();
    out.bytes(site.text(), site.text().length);
    if (kind == EventRecords.MESSAGE) {
      appendMessage(event, out);
      return messageStart;
    }
    if (kind == EventRecords.TIME) {
      out.number(value / 1000, VALUE_WIDTH - 4)
          .ascii('.')
          .threeDigits((int) (value % 1000))
          .ascii('u')
          .ascii('s');
    } else if (!bare) {
      out.number(value, VALUE_WIDTH);
    }
    String instance = event.instance();
    if (instance != null || !site.label().isEmpty()) {
      appendTarget(site.label(), instance, out);
    }
    if (event.hasPeer()) {
      out.bytes(BEFORE_PEER, BEFORE_PEER.length).number(event.peer(), 1);
    }
    return messageStart;
  }

  /** It follows the value, since GASNet's tools take the first number on a line for that. */
  private static void appendTarget(String label, @Nullable String instance, Utf8Buffer out) {
    out.text("  {").text(label);
    if (instance != null) {
      out.text(label.isEmpty() ? "@" : " @").text(Escapes.inTraceLine(instance));
    }
    out.ascii('}');
  }

  private void appendMessage(EventCursor event, Utf8Buffer out) {
    if (!event.appendPlainText(out)) {
      out.text(Escapes.indented(new String(message, 0, event.copyText(message))));
    }
  }

  private Site siteOf(EventCursor event, boolean bare) {
    long subject = bare ? ~event.subject() : event.subject();
    long position = event.position();
    long hash = (subject * 31 + position) * 0x9e3779b97f4a7c15L;
    int index = (int) (hash >>> (Long.SIZE - SITE_BITS));
    Site site = sites[index];
    if (site == null || site.subject() != subject || site.position() != position) {
      site = describe(event, bare, subject);
      sites[index] = site;
    }
    return site;
  }

  private static Site describe(EventCursor event, boolean bare, long subject) {
    String source = event.hasPosition() ? LineShapes.source(event.file(), event.line()) : "";
    String prefix = LineShapes.afterTime(source, event.category());
    String name = "";
    String label = "";
    if (event.kind() != EventRecords.MESSAGE) {
      RowSpec row = event.row().row();
      label = event.row().label();
      name = Escapes.oneLine(bare ? row.name() : row.name() + ": " + row.description() + " = ");
    }
    return new Site(
        subject,
        event.position(),
        (prefix + name).getBytes(UTF_8),
        prefix.getBytes(UTF_8).length,
        label);
  }
}
