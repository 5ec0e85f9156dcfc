package dev.xstats.output;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** Compresses each write to a {@code .gz} file as a gzip member, so the file is always whole. */
final class Gzip {
  private Gzip() {}

  /**
   * Writes bytes in one call, compressed if the file's name asks for that.
   *
   * @return how many bytes the file has gained
   */
  static int write(Path name, OutputStream out, byte[] bytes, int offset, int length)
      throws IOException {
    if (!FileNames.hasExtension(name, FileNames.GZIP)) {
      out.write(bytes, offset, length);
      return length;
    }
    ByteArrayOutputStream member = new ByteArrayOutputStream(length / 4);
    try (GZIPOutputStream zip =
        new GZIPOutputStream(member, 8192) {
          {
            def.setLevel(Deflater.BEST_SPEED);
          }
        }) {
      zip.write(bytes, offset, length);
    }
    member.writeTo(out);
    return member.size();
  }
}
