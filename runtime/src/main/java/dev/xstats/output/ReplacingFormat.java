package dev.xstats.output;

import java.io.File;
import org.jspecify.annotations.Nullable;

/** A format in which a file holds one whole report, so that each replaces the last. */
enum ReplacingFormat {
  JSON(".json", "JSON"),
  PROMETHEUS(".prom", "metrics");

  private final String extension;

  /** What messages call it. */
  final String title;

  ReplacingFormat(String extension, String title) {
    this.extension = extension;
    this.title = title;
  }

  /** The format that a file's name picks, or null for text. */
  static @Nullable ReplacingFormat pickedBy(String name) {
    for (ReplacingFormat format : values()) {
      if (FileNames.picks(name, format.extension)) {
        return format;
      }
    }
    return null;
  }

  /** What the file at {@code path} holds; {@code isFinal} if no later report is due in it. */
  String text(Report report, String path, boolean isFinal) {
    return this == JSON
        ? report.asJson(isFinal)
        : report.asMetrics(new File(path).getName(), isFinal);
  }
}
