package dev.xstats.event;

import dev.xstats.host.ThreadRecord;
import dev.xstats.text.Messages;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts spans and their annotations into the pipeline. Where only slow spans are kept, a start waits
 * on its thread's stack until that span or one inside it has ended as slow. The spans around a slow
 * one are slower still, so what is written nests as it did.
 */
final class SpanWriter {
  private static final long END = EventRecords.header(EventRecords.END, EventRecords.NO_LETTER, 0);

  /** Takes the place of the first word of a start that has been written. */
  private static final long WRITTEN = 0;

  /** The letter that tells the program's annotations from XStats' own. */
  private static final char USERS = 'H';

  private final Pipeline pipeline;

  SpanWriter(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  /**
   * Writes a call's start with no place on the thread's stack, as it can unless a start must wait.
   *
   * @return whether it did; if so, {@link #endAtOnce} ends the call
   */
  boolean beginAtOnce(
      ThreadRecord thread, OpenSpans open, long key, long header, long nanos, long cpuNanos) {
    if (pipeline.slow.isFiltering()
        || (open.size() > 0 && open.subject(open.size() - 1) != WRITTEN)) {
      return false;
    }
    write(thread, header, key, nanos, cpuNanos);
    return true;
  }

  void endAtOnce(ThreadRecord thread, long key, long nanos, long cpuNanos, Span call) {
    if (call.annotationCount > 0) {
      writeAnnotations(call, key, nanos);
    }
    write(thread, END, key, nanos, cpuNanos);
    pipeline.slow.ended(nanos - call.start);
  }

  void begin(OpenSpans open, long key, long header, long nanos, long cpuNanos) {
    int lost = open.firstEndedBy(key);
    if (lost < open.size()) {
      open.removeFrom(lost, SpanKeys.family(key));
    }
    open.push(key, header, nanos, cpuNanos);
    if (!pipeline.slow.isFiltering()) {
      writeStartsUpTo(open, open.size() - 1);
    }
  }

  /** Ends a span, unless it began before the timeline did. */
  void end(OpenSpans open, long key, long nanos, long cpuNanos, @Nullable Span annotated) {
    int index = open.firstEndedBy(key);
    if (index < open.size() && open.key(index) == key) {
      long length = nanos - open.nanos(index);
      if (open.subject(index) == WRITTEN || pipeline.slow.keeps(length)) {
        writeStartsUpTo(open, index);
        if (annotated != null && annotated.annotationCount > 0) {
          writeAnnotations(annotated, key, nanos);
        }
        write(null, END, key, nanos, cpuNanos);
      }
      if (SpanKeys.family(key) != SpanKeys.IDLE) {
        pipeline.slow.ended(length);
      }
    }
    open.removeFrom(index, SpanKeys.family(key));
  }

  private void writeStartsUpTo(OpenSpans open, int last) {
    int first = last + 1;
    while (first > 0 && open.subject(first - 1) != WRITTEN) {
      first--;
    }
    for (int i = first; i <= last; i++) {
      write(null, open.subject(i), open.key(i), open.nanos(i), open.cpuNanos(i));
      open.setSubject(i, WRITTEN);
    }
  }

  private void write(
      @Nullable ThreadRecord thread, long header, long key, long nanos, long cpuNanos) {
    pipeline.putAt(
        thread, cpuNanos < 0 ? header : EventRecords.withPeer(header), nanos, key, cpuNanos, null);
  }

  /** Writes what was seen of another thread's open span. A fact is a {@code Long} or text. */
  void writeStack(List<Map.Entry<String, Object>> facts, Span span, long now) {
    for (Map.Entry<String, Object> fact : facts) {
      if (fact.getValue() instanceof Long number) {
        writeNumber(
            EventRecords.LONG_ANNOTATION, EventRecords.NO_LETTER, fact.getKey(), number, now, now);
      } else {
        writeText(EventRecords.NO_LETTER, fact.getKey(), fact.getValue().toString(), now, now);
      }
    }
    writeAnnotations(span, now, now);
    pipeline.putAt(
        EventRecords.header(EventRecords.STACK, EventRecords.NO_LETTER, 0), now, now, 0, null);
  }

  private void writeAnnotations(Span span, long owner, long nanos) {
    try {
      Span.Annotation each;
      for (int i = 0; (each = span.annotation(i)) != null; i++) {
        String key = String.valueOf(each.key);
        switch (each.type) {
          case 'L' -> writeText(USERS, key, each.text, owner, nanos);
          case 'Z' -> writeText(USERS, key, Boolean.toString(each.word != 0), owner, nanos);
          case 'C' -> writeText(USERS, key, Character.toString((char) each.word), owner, nanos);
          case 'F', 'D' ->
              writeNumber(EventRecords.DOUBLE_ANNOTATION, USERS, key, each.word, owner, nanos);
          default -> writeNumber(EventRecords.LONG_ANNOTATION, USERS, key, each.word, owner, nanos);
        }
      }
    } catch (OutOfMemoryError full) {
      pipeline.dropped.countFailed(END, full);
    }
  }

  private void writeText(char letter, String key, @Nullable String text, long owner, long nanos) {
    String kept = Messages.truncate(text);
    long header = EventRecords.header(EventRecords.TEXT_ANNOTATION, letter, idOf(key));
    pipeline.putAt(
        EventRecords.withInstance(header, kept), nanos, owner, EventRecords.instance(kept), kept);
  }

  private void writeNumber(int kind, char letter, String key, long word, long owner, long nanos) {
    pipeline.putAt(
        EventRecords.withPeer(EventRecords.header(kind, letter, idOf(key))),
        nanos,
        owner,
        word,
        null);
  }

  private int idOf(String key) {
    return pipeline.names.keys.idOf(EventRecords.asName(key));
  }
}
