package dev.xstats.cli.render;

import dev.xstats.cli.model.LiveFrame;
import dev.xstats.model.Reading;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import dev.xstats.text.Escapes;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** A frame of {@code xstats live}. No figure holds a space, and none is blank, to suit awk. */
public final class LiveText {
  /** How many lines come before the first row. */
  private static final int HEADING_LINES = 3;

  private static final List<String> HEADINGS =
      List.of("ROW", "CAT", "RATE/s", "COUNT", "SUM/s", "MEAN", "P50", "P99");
  private static final List<String> TIME_UNITS = List.of("ns", "us", "ms", "s");
  private static final List<String> MULTIPLES = List.of("", "k", "M", "G", "T", "P", "E");
  private static final MathContext THREE_DIGITS = new MathContext(3);
  private static final String NONE = "-";

  private final String mask;
  private final boolean narrow;

  /**
   * Makes a writer of frames.
   *
   * @param mask what the command has switched on
   * @param narrow whether to round large numbers, as in {@code 1.25M}
   */
  public LiveText(String mask, boolean narrow) {
    this.mask = mask;
    this.narrow = narrow;
  }

  /** Writes a frame in at most {@code height} lines, but with at least one row. */
  public void write(LiveFrame frame, int height, Writer out) throws IOException {
    int shown = Math.min(frame.rows().size(), Math.max(1, height - HEADING_LINES));
    List<LiveFrame.Row> rows = frame.rows().subList(0, shown);
    writeHeading(frame, frame.rows().size() - shown, out);
    boolean withLevels = rows.stream().anyMatch(row -> row.spec().kind() == StatKind.GAUGE);
    List<String> headings = new ArrayList<>(HEADINGS);
    if (withLevels) {
      headings.add("LEVEL");
    }
    Grid grid = new Grid(2, headings);
    for (LiveFrame.Row row : rows) {
      grid.add(cells(row).subList(0, headings.size()), notes(row));
    }
    grid.write(out);
  }

  private void writeHeading(LiveFrame frame, int hidden, Writer out) throws IOException {
    String seconds = Quantities.fixed((double) frame.watchedNanos() / 1e9, 1);
    String process = "Process " + frame.origin().pid() + ", " + frame.origin().program();
    out.write(Escapes.oneLine(process) + ", after " + seconds + " s\n");
    String masks = mask + ", beside the program's " + String.join(" and ", frame.ownMasks());
    out.write("Mask: " + Escapes.oneLine(masks) + ". ");
    out.write("Not shown: " + frame.idle() + " idle, " + frame.off() + " off");
    out.write(hidden == 0 ? "\n" : ", " + hidden + " below\n");
  }

  private List<String> cells(LiveFrame.Row row) {
    RowSpec spec = row.spec();
    Reading reading = row.reading();
    boolean isGauge = spec.kind() == StatKind.GAUGE;
    boolean hasValues = !isGauge && spec.kind() != StatKind.COUNTER && reading.timed() > 0;
    boolean hasPercentiles = hasValues && spec.options().percentiles();
    String estimate = reading.isEstimate() ? "~" : "";
    double sum = reading.estimate().exactSum().doubleValue();
    return List.of(
        row.name(),
        String.valueOf(spec.category()),
        isGauge ? NONE : number(row.perSecond((double) reading.count())),
        isGauge ? NONE : whole(row.total()),
        hasValues ? estimate + value(spec, row.perSecond(sum)) : NONE,
        hasValues ? estimate + value(spec, reading.mean()) : NONE,
        hasPercentiles ? value(spec, (double) reading.percentile(50)) : NONE,
        hasPercentiles ? value(spec, (double) reading.percentile(99)) : NONE,
        isGauge ? whole(reading.current()) : NONE);
  }

  private static String notes(LiveFrame.Row row) {
    String unit = row.spec().kind() == StatKind.TIME_VAL ? "" : row.spec().options().unit();
    return (unit + (row.partial() ? " (partial)" : "")).strip();
  }

  private String value(RowSpec spec, double value) {
    return spec.kind() == StatKind.TIME_VAL ? scaled(value, TIME_UNITS) : number(value);
  }

  private String whole(long number) {
    return narrow ? scaled((double) number, MULTIPLES) : Long.toString(number);
  }

  private String number(double number) {
    return narrow || Math.abs(number) < 100
        ? scaled(number, MULTIPLES)
        : new BigDecimal(number).setScale(0, RoundingMode.HALF_EVEN).toPlainString();
  }

  /** Three digits, in the largest of the units that leaves one before the point. */
  private static String scaled(double number, List<String> units) {
    BigDecimal rounded = new BigDecimal(number).round(THREE_DIGITS);
    int wholeDigits = Math.max(1, rounded.precision() - rounded.scale());
    int unit = Math.min((wholeDigits - 1) / 3, units.size() - 1);
    return Numbers.plain(rounded.movePointLeft(3 * unit)) + units.get(unit);
  }
}
