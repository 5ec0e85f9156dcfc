package dev.xstats.cli.command;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a process id; a bad one is bad usage. */
final class PidConverter implements ITypeConverter<Long> {
  @Override
  public Long convert(String text) {
    if (!text.strip().matches("0*[1-9]\\d{0,8}")) {
      throw new TypeConversionException("'" + text + "' is not a process id");
    }
    return Long.valueOf(text.strip());
  }
}
