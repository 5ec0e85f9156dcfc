package dev.xstats.output;

import dev.xstats.metrics.Family;
import dev.xstats.metrics.Figure;
import dev.xstats.metrics.MetricNames;
import dev.xstats.metrics.Sample;
import dev.xstats.model.Origin;
import dev.xstats.text.Escapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Prometheus's text format, version 0.0.4, as the textfile collector reads it: with no times. */
public final class PrometheusText {
  /** Whole numbers below this are exact in a double. */
  private static final double EXACT_LIMIT = 0x1p53;

  private PrometheusText() {}

  /**
   * The text of a file. Each series has the file's name as a label, since the collector refuses one
   * that it has found in another file.
   *
   * @param isFinal whether this process has no later report due in the same file
   */
  public static String of(Origin origin, String fileName, List<Sample> samples, boolean isFinal) {
    StringBuilder text = new StringBuilder("# XStats ").append(isFinal ? "final" : "running");
    text.append(": pid ").append(origin.pid());
    text.append(" on ").append(Escapes.oneLine(origin.host())).append('\n');
    text.append("# XStats version ").append(origin.library()).append('\n');
    Map<String, List<Sample>> byName = new TreeMap<>();
    for (Sample sample : samples) {
      Family family = sample.series().family();
      if (family.figure() == Figure.DISTRIBUTION
          ? !family.edges().isEmpty()
          : family.figure() != Figure.HISTOGRAM) {
        byName.computeIfAbsent(nameOf(family), key -> new ArrayList<>()).add(sample);
      }
    }
    String file = Escapes.oneLine(fileName);
    byName.forEach((name, named) -> writeFamily(name, named, file, text));
    return text.toString();
  }

  private static String nameOf(Family family) {
    return family.name().replace('.', '_') + (family.figure().isCounter() ? "_total" : "");
  }

  private static void writeFamily(
      String name, List<Sample> samples, String file, StringBuilder text) {
    Figure figure = samples.get(0).series().family().figure();
    // The collector drops a series whose help differs from that in another program's file.
    text.append("# HELP ").append(name).append(' ').append(figure.meaning());
    text.append("\n# TYPE ").append(name).append(' ');
    text.append(
            figure == Figure.DISTRIBUTION ? "histogram" : figure.isCounter() ? "counter" : "gauge")
        .append('\n');
    for (Sample sample : samples) {
      StringBuilder labels = new StringBuilder("{");
      writeLabel(MetricNames.FILE, file, labels);
      sample.series().labels().forEach((key, value) -> writeLabel(key, value, labels.append(',')));
      if (figure == Figure.DISTRIBUTION) {
        writeBuckets(name, labels, sample, text);
      }
      text.append(name).append(figure == Figure.DISTRIBUTION ? "_sum" : "").append(labels);
      text.append("} ").append(number(sample.value())).append('\n');
    }
  }

  private static void writeBuckets(
      String name, CharSequence labels, Sample sample, StringBuilder text) {
    Family family = sample.series().family();
    long[] counts = sample.histogram().cumulate(family.edges());
    for (int edge = 0; edge < counts.length; edge++) {
      writeLabel(
          MetricNames.EDGE,
          family.edgeLabel(edge),
          text.append(name).append("_bucket").append(labels).append(','));
      text.append("} ").append(counts[edge]).append('\n');
    }
    text.append(name)
        .append("_count")
        .append(labels)
        .append("} ")
        .append(counts[counts.length - 1])
        .append('\n');
  }

  private static void writeLabel(String key, String value, StringBuilder text) {
    text.append(key).append("=\"");
    text.append(value.replace("\\", "\\\\").replace("\"", "\\\"")).append('"');
  }

  private static String number(double value) {
    return value == Math.rint(value) && Math.abs(value) < EXACT_LIMIT
        ? Long.toString((long) value)
        : Double.toString(value);
  }
}
