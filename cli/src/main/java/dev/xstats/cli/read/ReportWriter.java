package dev.xstats.cli.read;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;

/**
 * The copy of the runtime that wrote a JSON report, as the start of the file tells.
 *
 * @param copy null in a report of the first release
 * @param started when that copy started, in milliseconds since 1970
 * @param wrote when it wrote the report
 */
record ReportWriter(
    String host, long pid, long rank, @Nullable String copy, long started, long wrote) {
  /** How far apart two reports of one copy may put its start. */
  private static final int MOST_SKEW_MILLIS = 2;

  /** Empty if the file cannot be read twice, or is damaged, which reading all of it will say. */
  static Optional<ReportWriter> of(InputFile file) {
    if (!Files.isRegularFile(file.path())) {
      return Optional.empty();
    }
    Map<String, String> head = new HashMap<>();
    try (InputStream in = file.open(bytes -> {});
        JsonParser parser = ReportReader.JSON.createParser(ObjectReadContext.empty(), in)) {
      parser.nextToken();
      // The runtime writes these before any object or array, but a tool may have sorted them.
      while (!head.keySet().containsAll(List.of("host", "pid", "rank", "epochMillis", "runNanos"))
          && parser.nextToken() == JsonToken.PROPERTY_NAME) {
        head.put(parser.currentName(), parser.nextToken() == null ? "" : parser.getString());
        parser.skipChildren();
      }
      long wrote = Long.parseLong(head.getOrDefault("epochMillis", ""));
      return Optional.of(
          new ReportWriter(
              head.getOrDefault("host", ""),
              Long.parseLong(head.getOrDefault("pid", "")),
              Long.parseLong(head.getOrDefault("rank", "")),
              head.get("copy"),
              wrote - Long.parseLong(head.getOrDefault("runNanos", "")) / 1_000_000,
              wrote));
    } catch (IOException | JacksonException | NumberFormatException damaged) {
      return Optional.empty();
    }
  }

  /** Whether both ran in one process. Its id alone proves nothing, since a restart may reuse it. */
  boolean sharesProcessWith(ReportWriter other) {
    return host.equals(other.host)
        && pid == other.pid
        && started <= other.wrote
        && other.started <= wrote;
  }

  boolean isSameCopyAs(ReportWriter other) {
    return Objects.equals(copy, other.copy)
        && (copy != null || Math.abs(started - other.started) <= MOST_SKEW_MILLIS);
  }
}
