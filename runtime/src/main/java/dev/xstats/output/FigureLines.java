package dev.xstats.output;

import dev.xstats.model.Reading;
import dev.xstats.model.RowSpec;
import dev.xstats.model.RowValue;
import dev.xstats.model.StatKind;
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
    return line(row.name(), row, reading);
  }

  /** The line of one part of a labelled row. */
  public static String part(RowSpec row, String label, Reading reading) {
    return line(row.name() + "[" + label + "]", row, reading);
  }

  /** A value as one line, which says so if the row was not on throughout. */
  public static String describe(RowValue value) {
    RowSpec row = value.spec();
    String line =
        value.label().isEmpty()
            ? row(row, value.reading())
            : part(row, value.label(), value.reading());
    return switch (value.coverage()) {
      case FULL -> line.strip();
      case PARTIAL -> line.strip() + "  (counted for part of the time)";
      case MASKED_OFF -> row.name() + ": masked off";
      case COMPILED_OUT -> row.name() + ": compiled out";
      case NOT_WOVEN -> row.name() + ": not woven";
    };
  }

  private static String line(String name, RowSpec row, Reading reading) {
    String unit = row.options().unit();
    String description = described(row.description(), unit);
    String label = row.kind() == StatKind.COUNTER ? name + " " + description + ":" : name + ":";
    return " "
        + head(label, " ", reading)
        + figures(description, reading)
        + percentiles(reading)
        + notes(reading);
  }

  /** A description with its unit, which may be empty. */
  static String described(String description, String unit) {
    return unit.isEmpty() ? description : description + " (" + unit + ")";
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
    long first = reading.kind() == StatKind.GAUGE ? reading.current() : reading.count();
    return Columns.left(label, LABEL_WIDTH)
        + gap
        + Columns.right(Long.toString(first), COUNT_WIDTH);
  }

  private static String figures(String description, Reading reading) {
    if (reading.hasHighWaterMark()) {
      return "  current/max " + description + " = " + reading.current() + "/" + reading.max();
    }
    if (reading.kind() == StatKind.COUNTER || reading.timed() == 0) {
      return "";
    }
    boolean time = reading.kind() == StatKind.TIME_VAL;
    BigInteger count = BigInteger.valueOf(reading.measured().count());
    StringJoiner values = new StringJoiner("/");
    values.add(
        Columns.quotient(
            reading.measured().exactSum(), time ? count.multiply(NANOS_PER_MICRO) : count));
    if (reading.hasExtremes()) {
      values.add(number(reading.min(), time)).add(number(reading.max(), time));
    }
    values.add(number(reading.sum(), time));
    String names = reading.hasExtremes() ? "avg/min/max/total " : "avg/total ";
    return "  " + names + description + (time ? " (us)" : "") + " = " + values;
  }

  private static String percentiles(Reading reading) {
    if (reading.histogram().count() == 0) {
      return "";
    }
    StringJoiner values = new StringJoiner("/", "  p50/p90/p99/p99.9 = ", "");
    for (double percent : new double[] {50, 90, 99, 99.9}) {
      values.add(number(reading.percentile(percent), reading.kind() == StatKind.TIME_VAL));
    }
    return values.toString();
  }

  private static String number(long value, boolean time) {
    return time ? Columns.micros(value) : Long.toString(value);
  }

  private static String notes(Reading reading) {
    return (reading.isEstimate() ? "  (estimated from " + reading.timed() + " timed)" : "")
        + (reading.saturated() ? "  (saturated)" : "");
  }
}
