package dev.xstats.cli.command;

import dev.xstats.config.Values;
import java.time.Duration;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option's length of time; a bad one is bad usage. */
final class TimeConverter implements ITypeConverter<Duration> {
  private static final Duration SHORTEST = Duration.ofMillis(100);

  @Override
  public Duration convert(String text) {
    try {
      Duration time = Values.period(text.strip());
      if (time.compareTo(SHORTEST) >= 0) {
        return time;
      }
    } catch (IllegalArgumentException bad) {
      // Its message names another minimum than ours, so it is replaced below.
    }
    throw new TypeConversionException(
        "'" + text + "' is not a time from 100ms to a year, such as 500ms, 30s, 5m or 1h");
  }
}
