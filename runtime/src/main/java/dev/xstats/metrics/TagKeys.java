package dev.xstats.metrics;

import dev.xstats.host.Warnings;
import dev.xstats.text.Escapes;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** The label keys that a table's instances have brought, up to a limit. */
final class TagKeys {
  static final int MOST_TAGS = 16;

  private final RowParts parts;
  private final Set<String> keys = new LinkedHashSet<>();
  private boolean warned;

  TagKeys(RowParts parts) {
    this.parts = parts;
  }

  /** The labels of an instance, but for empty ones. */
  Map<String, String> labelsOf(String name, Map<String, String> tags) {
    keys.add(MetricNames.INSTANCE);
    Map<String, String> labels = new HashMap<>();
    labels.put(MetricNames.INSTANCE, Escapes.oneLine(name));
    tags.forEach(
        (tag, value) -> {
          String key = MetricNames.tagKey(tag, parts.labelKeys());
          if (admit(key)) {
            labels.merge(key, Escapes.oneLine(value), (first, next) -> first + "," + next);
          }
        });
    labels.values().removeIf(String::isEmpty);
    return labels;
  }

  private boolean admit(String key) {
    if (keys.size() <= MOST_TAGS) {
      keys.add(key);
    } else if (!keys.contains(key) && !warned) {
      warned = true;
      Warnings.warn(
          "the instances of "
              + parts.table.name()
              + " have over "
              + MOST_TAGS
              + " tag keys, so metrics leave out "
              + key
              + " and any further ones");
    }
    return keys.contains(key);
  }
}
