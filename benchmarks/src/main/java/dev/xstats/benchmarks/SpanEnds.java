package dev.xstats.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.LongSupplier;

/**
 * Counts the spans of a growing timeline, but for the writer's and the JVM's pauses, without
 * allocating.
 */
final class SpanEnds implements LongSupplier {
  /** {@code sequence_flags: 2 track_event { type: TYPE_SLICE_END }} */
  private static final long END = 0x6802_5a02_4802L;

  /** {@code type: TYPE_SLICE_BEGIN name_iid: 2}, which is the name of a pause, and a category. */
  private static final long PAUSE = 0x4801_5002_181eL;

  /**
   * {@code track_event { type: TYPE_SLICE_BEGIN name: ... }}, of any length. Only a JVM's pause has
   * a plain name.
   */
  private static final long JVM_PAUSE = 0x5a00_4801_ba01L;

  private static final long LENGTH = 0x00ff_0000_0000L;

  private final Path file;
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
  private long position;
  private long spans;
  private long lastBytes;

  SpanEnds(Path file) {
    this.file = file;
  }

  @Override
  public long getAsLong() {
    try (FileChannel in = FileChannel.open(file)) {
      for (int read; (read = in.read(buffer.clear(), position)) > 0; position += read) {
        count(buffer.array(), read);
      }
      return spans;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void count(byte[] bytes, int length) {
    long window = lastBytes;
    for (int i = 0; i < length; i++) {
      window = (window << 8 | (bytes[i] & 0xff)) & 0xffff_ffff_ffffL;
      spans += window == END ? 1 : window == PAUSE || (window & ~LENGTH) == JVM_PAUSE ? -1 : 0;
    }
    lastBytes = window;
  }
}
