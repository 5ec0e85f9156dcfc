package dev.xstats.cli.read;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** Splits a stream into lines in one fixed buffer, without byte-order mark or trailing blanks. */
final class LineReader {
  static final int MAX_LINE_BYTES = 1 << 20;

  private static final int READ_BYTES = 64 * 1024;
  private static final Token BYTE_ORDER_MARK = new Token("\uFEFF");
  private static final long EACH_BYTE = 0x0101010101010101L;

  private final byte[] buffer = new byte[MAX_LINE_BYTES + 2 * READ_BYTES];
  private final Cursor line = new Cursor(buffer);
  private InputStream in;
  private int start;
  private int filled;
  private long number;
  private boolean truncated;

  LineReader(InputStream in) {
    this.in = in;
  }

  /** Starts on another stream. For a small file, a new buffer would cost more than the reading. */
  void restart(InputStream next) {
    in = next;
    start = 0;
    filled = 0;
    number = 0;
    truncated = false;
  }

  /** The cursor that {@link #next} puts on each line. */
  Cursor line() {
    return line;
  }

  /** The number of the line that is being read, from 1. */
  long number() {
    return number;
  }

  /** Whether the stream ended inside a line or inside its compressed data. */
  boolean isTruncated() {
    return truncated;
  }

  /** Moves to the next whole line. An unfinished one is withheld: its last number may be short. */
  boolean next() throws IOException {
    number++;
    int newline = findNewline(start);
    while (newline < 0) {
      int searched = filled - start;
      checkLength(filled);
      if (!fill()) {
        select(filled);
        truncated |= !line.atEnd();
        return false;
      }
      newline = findNewline(searched);
    }
    checkLength(newline);
    select(newline);
    start = newline + 1;
    return true;
  }

  private void checkLength(int end) throws IOException {
    int length = end - start;
    if (length > MAX_LINE_BYTES && (length > MAX_LINE_BYTES + 1 || buffer[end - 1] != '\r')) {
      throw new IOException("the line is longer than 1 MiB");
    }
  }

  private void select(int end) {
    while (end > start && isBlank(buffer[end - 1])) {
      end--;
    }
    line.select(start, end);
    // On any line, since files get joined with cat.
    line.skip(BYTE_ORDER_MARK);
  }

  private static boolean isBlank(byte character) {
    return character == ' ' || character == '\r' || character == '\t';
  }

  private boolean fill() throws IOException {
    if (start > 0) {
      System.arraycopy(buffer, start, buffer, 0, filled - start);
      filled -= start;
      start = 0;
    }
    try {
      int count = in.read(buffer, filled, READ_BYTES);
      filled += Math.max(count, 0);
      return count >= 0;
    } catch (EOFException e) {
      truncated = true;
      return false;
    }
  }

  private int findNewline(int from) {
    int i = from;
    // Eight bytes a step: the lowest bit set in `found` lies in the first newline.
    for (; i <= filled - Long.BYTES; i += Long.BYTES) {
      long word = Words.at(buffer, i) ^ ('\n' * EACH_BYTE);
      long found = (word - EACH_BYTE) & ~word & (EACH_BYTE << 7);
      if (found != 0) {
        return i + Long.numberOfTrailingZeros(found) / Byte.SIZE;
      }
    }
    for (; i < filled; i++) {
      if (buffer[i] == '\n') {
        return i;
      }
    }
    return -1;
  }
}
