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
}
