package dev.xstats.output;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A pipe or device, which has no owner. The first write opens it, as that waits for a reader. */
final class DeviceDestination implements Destination {
  private final Path path;

  @GuardedBy("this")
  private @Nullable FileOutputStream out;

  @GuardedBy("this")
  private boolean isClosed;

  DeviceDestination(Path path) {
    this.path = path;
  }

  @Override
  public String label() {
    return path.toString();
  }

  @Override
  public boolean mayBlock() {
    return true;
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    if (out == null) {
      out = new FileOutputStream(path.toFile(), true);
    }
    try {
      Gzip.write(path, out, bytes, offset, length);
    } finally {
      if (isClosed) {
        close();
      }
    }
  }

  @Override
  public synchronized void close() throws IOException {
    FileOutputStream open = out;
    out = null;
    isClosed = true;
    if (open != null) {
      open.close();
    }
  }
}
