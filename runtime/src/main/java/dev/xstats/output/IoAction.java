package dev.xstats.output;

import java.io.IOException;

/** A step that uses a file or a stream. */
@FunctionalInterface
interface IoAction {
  void run() throws IOException;
}
