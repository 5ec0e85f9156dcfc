package dev.xstats.cli.command;

import dev.xstats.config.Mask;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option's mask; a bad one is bad usage. */
final class MaskConverter implements ITypeConverter<Mask> {
  @Override
  public Mask convert(String text) {
    try {
      return Mask.parse(text);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }
}
