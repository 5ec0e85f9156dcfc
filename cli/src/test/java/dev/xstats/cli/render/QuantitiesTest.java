package dev.xstats.cli.render;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.cli.model.Unit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuantitiesTest {
  @ParameterizedTest
  @CsvSource({
    "BYTES, 2.5, 2 B",
    "BYTES, 3.5, 4 B",
    "BYTES, 1023.6, 1024 B",
    "BYTES, 1152, 1.12 K",
    "BYTES, -1048576, -1.00 M",
    "BYTES, 1125899906842624, 1024.00 T",
    "MICROSECONDS, 0.15, 0.1 us",
    "MICROSECONDS, 0.25, 0.2 us",
    "MICROSECONDS, 1000, 1.0 ms",
    "MICROSECONDS, 59000000, 59.0  s",
    "MICROSECONDS, 90000000, 1.5min",
    "NUMBER, 1234567890123, 1234567890123",
    "NUMBER, 0.125, 0.12",
    "NUMBER, -9223372036854775808, -9.223e+18"
  })
  void roundsAsPrintfDoes(Unit unit, double value, String text) {
    assertThat(Quantities.format(value, unit)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({"12345678, 12345678", "0.5, 0.5", "12.34567, 12.345"})
  void truncatesOnlyTheFractionOfACount(double calls, String text) {
    assertThat(Quantities.calls(calls)).isEqualTo(text);
  }
}
