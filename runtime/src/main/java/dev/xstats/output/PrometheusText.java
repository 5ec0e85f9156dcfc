package dev.xstats.output;

import dev.xstats.metrics.Family;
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
    Map<String, List<Sample>> byName = new TreeMap<>();
    for (Sample sample : samples) {
      byName
          .computeIfAbsent(nameOf(sample.series().family()), key -> new ArrayList<>())
          .add(sample);
    }
    String file = Escapes.oneLine(fileName);
    byName.forEach((name, named) -> writeFamily(name, named, file, text));
    return text.toString();
  }

  private static String nameOf(Family family) {
    return family.name().replace('.', '_') + (family.isCounter() ? "_total" : "");
  }

  private static void writeFamily(
      String name, List<Sample> samples, String file, StringBuilder text) {
    Family family = samples.get(0).series().family();
    text.append("# HELP ").append(name).append(' ').append(family.help().replace("\\", "\\\\"));
    text.append("\n# TYPE ").append(name).append(family.isCounter() ? " counter\n" : " gauge\n");
    for (Sample sample : samples) {
      writeLabel(MetricNames.FILE, file, text.append(name).append('{'));
      sample.series().labels().forEach((key, value) -> writeLabel(key, value, text.append(',')));
      text.append("} ").append(number(sample.value())).append('\n');
    }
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
