package dev.xstats.cli.read;

import dev.xstats.cli.model.ProjectionsFormat;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Knows which sends of a Projections set are for many receivers. That is written only in the
 * sender's log, which is scanned when a question about it first comes.
 */
final class Broadcasts {
  private static final int MOST_KEPT = 500_000;

  private final Map<Integer, InputFile> logs;
  private final Map<Integer, Set<Integer>> eventsBySender = new HashMap<>();
  private int kept;

  Broadcasts(Map<Integer, InputFile> logs) {
    this.logs = logs;
  }

  /** Whether a send may be a broadcast or a multicast. */
  boolean mayBeOne(int sender, int event) {
    InputFile log = logs.get(sender);
    return log == null
        || eventsBySender.computeIfAbsent(sender, key -> scan(log)).contains(event)
        || kept >= MOST_KEPT;
  }

  private Set<Integer> scan(InputFile log) {
    Set<Integer> events = new HashSet<>();
    try (InputStream in = log.open(bytes -> {})) {
      LineReader lines = new LineReader(in);
      LogFields fields = new LogFields(lines.line());
      while (kept < MOST_KEPT && lines.next()) {
        int code = fields.start() ? fields.integer() : -1;
        if (code == ProjectionsFormat.BROADCAST || code == ProjectionsFormat.MULTICAST) {
          fields.skip(3);
          kept += events.add(fields.integer()) ? 1 : 0;
        }
      }
    } catch (IOException toldWhenTheLogIsRead) {
      // What came before the fault still holds.
    }
    return events;
  }
}
