package dev.xstats.output;

import java.io.IOException;

/** A destination that could not be opened: every write fails as the opening did. */
final class FailedDestination implements Destination {
  private final String label;
  private final Exception cause;

  FailedDestination(String label, Exception cause) {
    this.label = label;
    this.cause = cause;
  }

  @Override
  public String label() {
    return label;
  }

  @Override
  public boolean mayBlock() {
    return false;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (cause instanceof RuntimeException unchecked) {
      throw unchecked;
    }
    throw cause instanceof IOException checked ? checked : new IOException(cause);
  }

  @Override
  public void close() {}
}
