package dev.xstats.cli.render;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CFormatTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 | 0 | 0 | 0.000000000000000 | 0 | 0.00
          -0.0 | -0 | -0 | -0.000000000000000 | -0 | -0.00
          0.5 | 0.5 | 0.5 | 0.5000000000000000 | 0 | 0.50
          2.5 | 2.5 | 2.5 | 2.500000000000000 | 2 | 2.50
          0.125 | 0.125 | 0.125 | 0.1250000000000000 | 0 | 0.12
          0.15 | 0.15 | 0.15 | 0.1500000000000000 | 0 | 0.15
          1.005 | 1.005 | 1.005 | 1.005000000000000 | 1 | 1.00
          0.0001 | 0.0001 | 0.0001 | 0.0001000000000000000 | 0 | 0.00
          0.00001234 | 1.234E-05 | 1.234E-05 | 1.234000000000000E-05 | 0 | 0.00
          999999.5 | 1E+06 | 1E+06 | 999999.5000000000 | 1000000 | 999999.50
          9999.5 | 9999.5 | 1E+04 | 9999.500000000000 | 10000 | 9999.50
          1e7 | 1E+07 | 1E+07 | 10000000.00000000 | 10000000 | 10000000.00
          12345678 | 1.23457E+07 | 1.235E+07 | 12345678.00000000 | 12345678 | 12345678.00
          1234.5 | 1234.5 | 1234 | 1234.500000000000 | 1234 | 1234.50
          -0.04 | -0.04 | -0.04 | -0.04000000000000000 | -0 | -0.04
          0.1 | 0.1 | 0.1 | 0.1000000000000000 | 0 | 0.10
          Infinity | INF | INF | INF | inf | inf
          NaN | NAN | NAN | NAN | nan | nan
          """)
  void printsAsCDoes(double value, String g, String g4, String full, String f0, String f2) {
    assertThat(CFormat.general(value, 0, 6)).isEqualTo(g);
    assertThat(CFormat.general(value, 0, 4)).isEqualTo(g4);
    assertThat(CFormat.generalInFull(value, 16)).isEqualTo(full);
    assertThat(CFormat.fixed(value, 0, 0)).isEqualTo(f0);
    assertThat(CFormat.fixed(value, 0, 2)).isEqualTo(f2);
  }

  @Test
  void padsButNeverTruncates() {
    assertThat(CFormat.general(12, 4, 6)).isEqualTo("  12");
    assertThat(CFormat.general(1e100, 4, 6)).isEqualTo("1E+100");
    assertThat(CFormat.generalInFull(1e15, 16)).isEqualTo("1000000000000000.");
  }
}
