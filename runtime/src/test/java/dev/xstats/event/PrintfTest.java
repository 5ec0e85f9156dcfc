package dev.xstats.event;

import static com.google.common.truth.Truth.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Formattable;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class PrintfTest {
  private static String format(String format, Object... args) {
    return Printf.format(format, args);
  }

  @Test
  @SuppressWarnings("FormatString") // The formats are drawn at random.
  void agreesWithTheFormatterOnRandomFormats() {
    SplittableRandom random = new SplittableRandom(3);
    Formattable custom = (formatter, flags, width, precision) -> formatter.format("custom");
    Object[][] pieces = {
      {"%d", Long.MIN_VALUE},
      {"%d", 7},
      {"%d", (short) -3},
      {"%d", null},
      {"%s", "50%d"},
      {"%s", null},
      {"%s", custom},
      {"%s", 1.5},
      {"%5d", 12},
      {"%,.2f", 1234.5},
      {"%tY", Instant.EPOCH.atZone(ZoneId.of("UTC"))},
      {"%%"},
      {"%n"},
      {"é d"}
    };
    for (int round = 0; round < 5000; round++) {
      StringBuilder pattern = new StringBuilder();
      List<Object> args = new ArrayList<>();
      for (int i = random.nextInt(4); i > 0; i--) {
        Object[] piece = pieces[random.nextInt(pieces.length)];
        pattern.append(piece[0]);
        args.addAll(Arrays.asList(piece).subList(1, piece.length));
      }
      assertThat(Printf.format(pattern.toString(), args.toArray()))
          .isEqualTo(String.format(Locale.ROOT, pattern.toString(), args.toArray()));
    }
  }

  @Test
  void aFormatThatDoesNotMatchSaysSo() {
    for (String text :
        List.of(
            format("%d", "text"),
            format("%d %d", 1),
            format("%d", 1, 2),
            format("%q", 1),
            format("5%"))) {
      assertThat(text).matches("The format \".*\" does not match its arguments \\(.+\\)");
    }
    assertThat(format("%2$s", 1, 2)).isEqualTo("2");
    assertThat(Printf.format("%s", null)).isEqualTo("null");
  }
}
