package dev.xstats.cli.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Fixed text to look for in a line, prepared for comparing eight bytes a step. */
final class Token {
  private final byte[] bytes;
  private final long head;
  private final long headMask;

  Token(String text) {
    bytes = text.getBytes(UTF_8);
    head = Words.at(Arrays.copyOf(bytes, Long.BYTES), 0);
    headMask = bytes.length >= Long.BYTES ? -1 : (1L << (bytes.length * Byte.SIZE)) - 1;
  }

  int length() {
    return bytes.length;
  }

  /** Compares with a range that has at least eight bytes of the array after it. */
  boolean isAt(byte[] line, int index) {
    return (Words.at(line, index) & headMask) == head
        && (bytes.length <= Long.BYTES || restIsAt(line, index));
  }

  private boolean restIsAt(byte[] line, int index) {
    for (int next = Long.BYTES; next < bytes.length; next += Long.BYTES) {
      int offset = Math.min(next, bytes.length - Long.BYTES);
      if (Words.at(line, index + offset) != Words.at(bytes, offset)) {
        return false;
      }
    }
    return true;
  }
}
