package dev.xstats.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;

/** Writes small trace files. */
final class Traces {
  static final String BANNER = "0> XSTATS_TRACEMASK: GPRSWXBLAIOCDNH\n";

  private Traces() {}

  static String identity(int rank, int thread, int size) {
    int number = thread * size + rank;
    return "%s(%x) 0.000001s> (U) GASNET_TRACE_MAGIC: I am thread %s of 0 on node %s of %s in job <XStats>\n"
        .formatted(rank, thread, number, number, size);
  }

  /** An XStats trace of one thread; each event is what follows the time. */
  static String ofEvents(String... events) {
    return BANNER
        + identity(0, 1, 1)
        + Arrays.stream(events)
            .map(event -> "0(1) 0.000002s> " + event + "\n")
            .collect(Collectors.joining());
  }

  static Path write(Path folder, String text) throws IOException {
    return Files.writeString(folder.resolve("trace.txt"), text);
  }

  static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
