package dev.xstats.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.LongSupplier;

/** Counts the lines of a growing trace file that end in a peer, without allocating for each. */
final class PutLines implements LongSupplier {
  private final Path file;
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
  private long position;
  private long lines;
  private int lastBytes;

  PutLines(Path file) {
    this.file = file;
  }

  @Override
  public long getAsLong() {
    try (FileChannel in = FileChannel.open(file)) {
      for (int read = in.read(buffer.clear(), position);
          read > 0;
          read = in.read(buffer.clear(), position)) {
        position += read;
        for (int i = 0; i < read; i++) {
          lastBytes = lastBytes << 8 | (buffer.get(i) & 0xff);
          lines += lastBytes == ('=' << 24 | ' ' << 16 | '3' << 8 | '\n') ? 1 : 0;
        }
      }
      return lines;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
