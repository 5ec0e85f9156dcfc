package dev.xstats.output;

import java.io.File;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A format in which a file holds one whole report, so that each replaces the last. */
enum WholeFormat {
  JSON(".json", "JSON"),
  PROMETHEUS(".prom", "metrics");

  private final String extension;

  /** What messages call it. */
  final String title;

  WholeFormat(String extension, String title) {
    this.extension = extension;
    this.title = title;
  }

  /** The format that a file's name picks, or null for text. */
  static @Nullable WholeFormat pickedBy(String name) {
    for (WholeFormat format : values()) {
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

  /** The live process of this machine that, by the start of a file, is going to replace it. */
  Optional<ProcessHandle> holderOf(String start) {
    return this == JSON ? JsonReport.holderOf(start) : PrometheusText.holderOf(start);
  }
}
