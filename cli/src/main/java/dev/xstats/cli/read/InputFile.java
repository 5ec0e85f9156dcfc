package dev.xstats.cli.read;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;

/** A file to read, unpacked on the way if its name ends in {@code .gz}. */
public record InputFile(Path path) {
  private static final int GZIP_BUFFER_BYTES = 64 * 1024;

  /** The stored size in bytes; 0 for a pipe. */
  public long size() {
    return path.toFile().length();
  }

  public boolean isCompressed() {
    return path.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
  }

  /**
   * Opens the content. {@code progress} is told the size of each batch of stored bytes that is
   * read.
   */
  InputStream open(LongConsumer progress) throws IOException {
    InputStream stored = new Metered(Files.newInputStream(path), progress);
    if (!isCompressed()) {
      return stored;
    }
    try {
      return new GZIPInputStream(stored, GZIP_BUFFER_BYTES);
    } catch (IOException e) {
      stored.close();
      throw e;
    }
  }

  @Override
  public String toString() {
    return path.toString();
  }

  private static final class Metered extends FilterInputStream {
    private final LongConsumer progress;

    Metered(InputStream in, LongConsumer progress) {
      super(in);
      this.progress = progress;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int count = in.read(into, offset, length);
      progress.accept(Math.max(count, 0));
      return count;
    }
  }
}
