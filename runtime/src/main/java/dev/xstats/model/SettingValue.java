package dev.xstats.model;

import org.jspecify.annotations.Nullable;

/**
 * A setting of XStats or of the program, as reports show it.
 *
 * @param value null if the program reported it as not set
 */
public record SettingValue(String name, @Nullable String value, Source source) {
  /** Where a value came from. */
  public enum Source {
    DEFAULT,
    ENVIRONMENT,
    PROPERTY,
    LAUNCHER,
    PROGRAM
  }

  /** The value, or the words for having none. */
  public String shown() {
    return value == null ? "NOT SET" : value;
  }
}
