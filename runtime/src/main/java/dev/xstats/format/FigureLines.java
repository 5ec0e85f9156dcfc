package dev.xstats.format;

import dev.xstats.annotations.StatKind;
import dev.xstats.model.Reading;
import dev.xstats.model.RowSpec;
import dev.xstats.model.TotalSpec;
import dev.xstats.text.Columns;
import java.math.BigInteger;
import java.util.StringJoiner;

/** The summary line of a row or a total, without its prefix. */
public final class FigureLines {
  private static final int LABEL_WIDTH = 25;
  private static final int COUNT_WIDTH = 6;
  private static final BigInteger NANOS_PER_MICRO = BigInteger.valueOf(1000);
  private static final BigInteger PERCENT = BigInteger.valueOf(100);

  private FigureLines() {}

  /** A row's line. */
  public static String row(RowSpec row, Reading reading) {
    boolean counter = row.kind() == StatKind.COUNTER;
    String label = counter ? row.name() + " " + row.description() + ":" : row.name() + ":";
    return " " + head(label, " ", reading) + figures(row.description(), reading) + notes(reading);
  }

  /** A total's line; {@code description} is that of its rows. */
  static String total(TotalSpec total, String description, Reading reading) {
    String head = head("Total " + total.label() + ":", "  ", reading);
    if (total.rate().isEmpty() || reading.count() == 0) {
      return head + figures(description, reading) + notes(reading);
    }
    String rate =
        Columns.quotient(
            reading.amount().exactSum().multiply(PERCENT), BigInteger.valueOf(reading.count()));
    return head + "  " + total.rate() + " = " + rate + "%  ";
  }

  private static String head(String label, String gap, Reading reading) {
    return Columns.left(label, LABEL_WIDTH)
        + gap
        + Columns.right(Long.toString(reading.count()), COUNT_WIDTH);
  }

  private static String figures(String description, Reading reading) {
    if (reading.kind() == StatKind.COUNTER || reading.count() == 0) {
      return "";
    }
    boolean time = reading.kind() == StatKind.TIME_VAL;
    BigInteger count = BigInteger.valueOf(reading.count());
    StringJoiner values = new StringJoiner("/");
    values.add(
        Columns.quotient(
            reading.amount().exactSum(), time ? count.multiply(NANOS_PER_MICRO) : count));
    if (reading.hasExtremes()) {
      values.add(number(reading.min(), time)).add(number(reading.max(), time));
    }
    values.add(number(reading.sum(), time));
    String names = reading.hasExtremes() ? "avg/min/max/total " : "avg/total ";
    return "  " + names + description + (time ? " (us)" : "") + " = " + values;
  }

  private static String number(long value, boolean time) {
    return time ? Columns.micros(value) : Long.toString(value);
  }

  private static String notes(Reading reading) {
    return reading.saturated() ? "  (saturated)" : "";
  }
}
