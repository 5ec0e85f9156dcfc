package dev.xstats.event;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.xstats.output.EventLines;
import dev.xstats.output.LineShapes;
import dev.xstats.text.Escapes;
import dev.xstats.text.Messages;
import dev.xstats.text.Utf8Buffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Formattable;
import java.util.Formatter;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Messages that the writer formats, beside what the caller would have made of them. */
@Timeout(60)
class CopiedArgumentsTest {
  private enum Shown {
    BY_NAME,
    OWN {
      @Override
      public String toString() {
        return "its own";
      }
    },
    THROWING {
      @Override
      public String toString() {
        throw new IllegalStateException("no text");
      }
    }
  }

  private enum Custom implements Formattable {
    ONE;

    @Override
    public void formatTo(Formatter formatter, int flags, int width, int precision) {
      formatter.format("custom");
    }
  }

  private static final List<String> BARE = List.of("%d", "%s", "%s");
  private static final List<String> SPECIFIERS =
      List.of(
          "%d %s %S %x %,d %-8s %.2s %c %b %h %.3f %e %a %<s %1$s %tY %1020s %999s %q %"
              .split(" "));
  private static final List<String> LITERALS =
      List.of("", " ", "a = ", "é", "\n", "%%", "%n", "\t");

  private final SplittableRandom random = new SplittableRandom(15);
  private final Pipeline pipeline = new Pipeline(16 << 10, true);

  /** Each message as a timeline gets it, and as it ends a line. */
  private final List<String> texts = new ArrayList<>();

  private final List<String> lines = new ArrayList<>();

  private final class Collecting implements Sink {
    private final EventLines formatter = new EventLines(new LineShapes(0, 0));
    private final char[] text = new char[Messages.LONGEST];

    @Override
    public String label() {
      return "the test's lists";
    }

    @Override
    public void take(Delivery delivery) {
      for (EventCursor events = delivery.events(); events.next(); ) {
        Utf8Buffer line = new Utf8Buffer();
        int start = formatter.append(events, line);
        lines.add(line.toString().substring(start));
        texts.add(new String(text, 0, events.copyText(text)));
        delivery.settle(1, true);
      }
    }
  }

  @BeforeEach
  void addSink() {
    pipeline.dispatcher().add(List.of(new AttachedSink(new Collecting())));
  }

  @AfterEach
  void stop() {
    pipeline.dispatcher().stop(Duration.ofSeconds(10));
  }

  /** Does what woven code does, and returns whether the arguments were copied. */
  private boolean printf(String format, Object... values) {
    CopiedArguments message = begin(format);
    for (Object value : values) {
      add(message, value);
    }
    boolean isDeferred = message.isDeferred();
    message.trace(null, 0);
    return isDeferred;
  }

  private CopiedArguments begin(String format) {
    return pipeline.beginMessage('H', format, false);
  }

  private void add(CopiedArguments message, Object value) {
    if (value instanceof Boolean flag) {
      message.add(flag ? 1 : 0, 'Z');
    } else if (value instanceof Character letter) {
      message.add(letter, 'C');
    } else if (!(value instanceof Number number) || random.nextInt(8) == 0) {
      message.add(value);
    } else if (value instanceof Float || value instanceof Double) {
      long bits = Double.doubleToRawLongBits(number.doubleValue());
      message.add(bits, value instanceof Float ? 'F' : 'D');
    } else {
      char type = value instanceof Long ? 'J' : value.getClass().getSimpleName().charAt(0);
      message.add(number.longValue(), type);
    }
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Object value() {
    long bits = random.nextLong() >> random.nextInt(64);
    return switch (random.nextInt(16)) {
      case 0 -> null;
      case 1 -> (int) bits;
      case 2 -> (short) bits;
      case 3 -> (byte) bits;
      case 4 -> (char) random.nextInt(300);
      case 5 -> bits > 0;
      case 6 -> pick(List.of(0.1f, -0f, Float.NaN, Float.MIN_VALUE));
      case 7 -> Double.longBitsToDouble(random.nextLong());
      case 8 -> pick(List.of(Shown.BY_NAME, Shown.OWN, Shown.THROWING, Custom.ONE));
      case 9 -> "x".repeat(random.nextInt(1005, 1025)) + pick(List.of("", "😀"));
      case 10 -> pick(List.of("", "50%d", "a\nb", "\0", "\177", "€", "\nGASNET_TRACE"));
      case 11, 12 -> "abcdefghij".substring(random.nextInt(10));
      case 13 -> Long.MIN_VALUE;
      default -> bits;
    };
  }

  @Test
  @SuppressWarnings("FormatString") // The formats are drawn at random.
  void linesAgreeWithTheFormatterOnRandomMessages() {
    List<String> expected = new ArrayList<>();
    int copied = 0;
    for (int round = 0; round < 4000; round++) {
      boolean isBare = random.nextBoolean();
      StringBuilder pattern = new StringBuilder();
      Object[] values = new Object[random.nextInt(4)];
      for (int i = 0; i < values.length; i++) {
        pattern.append(isBare ? "key " + pick(BARE) : pick(LITERALS) + pick(SPECIFIERS));
        values[i] = value();
      }
      String format = pattern + pick(List.of("", "", "", "", "", " end", "\n", "%d"));
      String text = Printf.format(format, values);
      try {
        String standard = String.format(Locale.ROOT, format, values);
        assertWithMessage(format).that(text.contains("it takes") || text.equals(standard)).isTrue();
      } catch (IllegalFormatException | IllegalStateException failure) {
        assertThat(text).contains(failure.getClass().getSimpleName());
      }
      expected.add(Messages.truncate(text));
      copied += printf(format, values) ? 1 : 0;
    }
    pipeline.dispatcher().flush();

    assertThat(texts).hasSize(expected.size());
    for (int i = 0; i < expected.size(); i++) {
      assertThat(texts.get(i)).isEqualTo(expected.get(i));
      assertThat(lines.get(i)).isEqualTo(Escapes.indented(expected.get(i)));
    }
    assertThat(copied).isGreaterThan(3000);
  }

  @Test
  void aMessageIsCutAtTheLimitWhoeverFormatsIt() {
    assertThat(printf("%s and %d", "x".repeat(1000), 1234567890123L)).isTrue();
    assertThat(printf("%s and %d", "x".repeat(1000), 12345678901234L)).isTrue();
    pipeline.dispatcher().flush();

    String start = "x".repeat(1000) + " and 1234567890123";
    assertThat(lines).containsExactly(start, start + "4...").inOrder();
  }

  @Test
  void onlyWhatCannotChangeIsLeftToTheWriter() {
    assertThat(printf("%s %S", TimeUnit.DAYS, Shown.BY_NAME)).isTrue();
    assertThat(printf("%s", Shown.OWN)).isFalse();
    assertThat(printf("%s", Custom.ONE)).isFalse();
    assertThat(printf("%h", Shown.BY_NAME)).isFalse();
    assertThat(printf("%s", new ArrayList<String>())).isFalse();
    assertThat(printf("%tY", 0L)).isFalse();
    assertThat(printf("%s".repeat(16), new Object[16])).isTrue();
    assertThat(printf("%s".repeat(17), new Object[17])).isFalse();
    pipeline.dispatcher().flush();
    assertThat(lines).containsAtLeast("null".repeat(16), "null".repeat(17));
  }

  @Test
  void formatsBeyondTheBoundAreLeftToTheCaller() {
    int copied = 0;
    for (int i = 0; i < 4100; i++) {
      copied += printf(i + " %d", i) ? 1 : 0;
    }
    assertThat(copied).isEqualTo(4096);
    assertThat(printf("0 %d", 1)).isTrue();
  }

  @Test
  void aThreadReusesItsCopyUnlessAnotherMessageHasIt() {
    CopiedArguments outer = begin("outer %d").add(1, 'I');
    CopiedArguments inner = begin("inner %d").add(2, 'I');
    inner.trace(null, 0);
    outer.trace(null, 0);
    pipeline.dispatcher().flush();

    assertThat(lines).containsExactly("inner 2", "outer 1").inOrder();
    assertThat(begin("next")).isSameInstanceAs(inner);
  }
}
