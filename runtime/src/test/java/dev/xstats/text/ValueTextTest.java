package dev.xstats.text;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTextTest {
  private static final byte[] FOX = "The quick brown \0fox".getBytes(UTF_8);

  @Test
  void fewBytesStayOnTheLine() {
    assertThat(ValueText.hex(FOX, 1, 3)).isEqualTo("68 65 20 ");
    assertThat(ValueText.hex(FOX, 20, 0)).isEmpty();
  }

  @Test
  void moreBytesMakeRows() {
    assertThat(ValueText.hex(FOX, 0, 20))
        .isEqualTo(
            """

              0x0 :  54 68 65 20 71 75 69 63 6b 20 62 72 6f 77 6e 20   The quick brown\s
              0x10:  00 66 6f 78                                       .fox
            """);
  }

  @Test
  void rowsStopAfterTen() {
    assertThat(ValueText.hex(new byte[160], 0, 160).lines().count()).isEqualTo(11);
    assertThat(ValueText.hex(new byte[161], 0, 161))
        .endsWith("................\n         (output truncated)\n");
  }

  @ParameterizedTest
  @CsvSource({"-1, 1", "0, -1", "1, 20", "2147483647, 2147483647"})
  void aBadRangeDoesNotThrow(int offset, int length) {
    assertThat(ValueText.hex(FOX, offset, length)).isEqualTo("(invalid)");
  }

  @ParameterizedTest
  @CsvSource({"0, (empty)", "5, F_READ|F_SYNC", "2, (invalid)", "8, (invalid)", "-1, (invalid)"})
  void namesBits(long value, String text) {
    assertThat(ValueText.bits(value, "F_", new String[] {"READ", null, "SYNC"})).isEqualTo(text);
  }

  @Test
  void showsAMagicNumberInMemoryOrder() {
    assertThat(ValueText.magic(0x00ff_7374_6174_5358L)).isEqualTo("0x00ff737461745358(XStats??)");
  }
}
