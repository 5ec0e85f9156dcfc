package dev.xstats.output;

import java.io.IOException;

/** A destination that could not be opened: every write fails as the opening did. */
record Unopened(String label, IOException cause) implements Destination {
  @Override
  public boolean mayBlock() {
    return false;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    throw cause;
  }

  @Override
  public void close() {}
}
