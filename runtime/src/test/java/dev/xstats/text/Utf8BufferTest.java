package dev.xstats.text;

import static com.google.common.truth.Truth.assertThat;

import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class Utf8BufferTest {
  @Test
  void writesNumbersAsTheFormatterDoes() {
    SplittableRandom random = new SplittableRandom(4);
    LongStream edges =
        LongStream.iterate(1, power -> power * 10)
            .limit(19)
            .flatMap(
                power -> LongStream.of(power, power - 1, -power, Long.MIN_VALUE, Long.MAX_VALUE));
    Utf8Buffer buffer = new Utf8Buffer();
    StringBuilder expected = new StringBuilder();
    LongStream.concat(edges, random.longs(5000).map(bits -> bits >> random.nextInt(64)))
        .forEach(
            value -> {
              buffer.number(value, 6).hex(value).threeDigits(Math.floorMod(value, 1000));
              expected.append(
                  String.format(
                      Locale.ROOT, "%6d%x%03d", value, value, Math.floorMod(value, 1000)));
            });
    assertThat(buffer.toString()).isEqualTo(expected.toString());
  }

  @Test
  void shortNumbersFillEveryWidth() {
    for (int width = 1; width <= 8; width++) {
      for (long value : new long[] {0, 7, 10, 99, 100, 999, 1000, 10_203, 999_999, 1_000_000}) {
        assertThat(new Utf8Buffer().number(value, width).ascii('|').toString())
            .isEqualTo(String.format(Locale.ROOT, "%" + width + "d|", value));
      }
    }
  }

  @Test
  void textIsPlainOnlyIfEachCharacterIsPrintableAscii() {
    for (int count = 1; count <= 9; count++) {
      for (int place = 0; place < count; place++) {
        for (char odd : "\0\n\37 ~\177\u0080\u0141\u2020\uffff".toCharArray()) {
          char[] text = "abcdefghi".substring(0, count).toCharArray();
          text[place] = odd;
          long[] words = new long[4];
          for (int i = 0; i < count; i++) {
            words[1 + i / 4] |= (long) text[i] << (16 * (i % 4));
          }
          boolean isPlain = odd == ' ' || odd == '~';
          Utf8Buffer out = new Utf8Buffer();
          assertThat(out.plainText(words, 1, count)).isEqualTo(isPlain);
          assertThat(out.toString()).isEqualTo(isPlain ? new String(text) : "");
        }
      }
    }
  }
}
