package dev.xstats.metrics;

import dev.xstats.model.Histogram;
import java.util.SortedMap;

/** What one source adds to a series, as of the source's last reading. */
final class Share {
  final Family family;
  final SortedMap<String, String> labels;

  /** Equal for series that Prometheus takes for one: to it, an empty label is no label. */
  final String id;

  double value;
  Histogram histogram = Histogram.EMPTY;

  Share(Family family, SortedMap<String, String> labels) {
    this.family = family;
    this.labels = labels;
    StringBuilder text = new StringBuilder(family.name());
    labels.forEach(
        (key, label) -> {
          if (!label.isEmpty()) {
            text.append('\n').append(key).append('=').append(label);
          }
        });
    id = text.toString();
  }
}
