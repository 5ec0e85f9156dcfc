package dev.xstats.output;

/** One reading of the tables, which is put into a format only if some destination takes it. */
public interface Report {
  /** The text summary. */
  String asText();

  /** The JSON report; {@code isFinal} if no later one is due in the same file. */
  String asJson(boolean isFinal);

  /** The metrics in Prometheus's text format, for the file with this name. */
  String asMetrics(String fileName, boolean isFinal);
}
