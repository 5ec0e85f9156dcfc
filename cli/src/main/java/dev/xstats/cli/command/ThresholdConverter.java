package dev.xstats.cli.command;

import dev.xstats.config.Values;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the nanoseconds from which a call is slow; a bad value is bad usage. */
final class ThresholdConverter implements ITypeConverter<Long> {
  @Override
  public Long convert(String text) {
    try {
      return Values.threshold(text.strip());
    } catch (IllegalArgumentException bad) {
      throw new TypeConversionException("'" + text + "': " + bad.getMessage());
    }
  }
}
