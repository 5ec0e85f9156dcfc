package dev.xstats.cli.model;

import java.util.SortedMap;
import java.util.stream.Collectors;

/** The name and tags that identify an instance of a table. */
public record InstanceName(String name, SortedMap<String, String> tags) {
  /** The tags as {@code key=value, key=value}. */
  public String tagText() {
    return tags.entrySet().stream()
        .map(tag -> tag.getKey() + "=" + tag.getValue())
        .collect(Collectors.joining(", "));
  }

  @Override
  public String toString() {
    return tags.isEmpty() ? name : name + " {" + tagText() + "}";
  }
}
