package dev.xstats.cli.model;

import dev.xstats.model.Coverage;
import dev.xstats.model.Reading;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * A row, one of its labels, or a table's total, over all ranks.
 *
 * @param label empty for the whole row
 * @param rate the name under which a total's mean is a percentage, or empty
 * @param merged as if one process had recorded everything
 * @param spreads over the ranks that counted the row; empty if none did
 */
public record RowSummary(
    RowSpec spec,
    String label,
    String rate,
    Coverage coverage,
    Reading merged,
    Map<Measure, Spread> spreads) {

  /** What begins the name of a total. No row's name has a space in it. */
  public static final String TOTAL = "Total ";

  /** The keys of {@link #distribution}, in order. */
  public static final List<String> DISTRIBUTION =
      List.of("min", "mean", "p50", "p90", "p99", "p99.9", "max");

  /** The row's name, with its label in brackets. */
  public String name() {
    return label.isEmpty() ? spec.name() : spec.name() + "[" + label + "]";
  }

  /**
   * The job's figure. That is the sum of the ranks', but for peaks, which need not coincide, the
   * highest; and an estimate is made from all samples, since a rank with few calls may have none.
   */
  public BigInteger total(Measure measure) {
    Spread spread = Objects.requireNonNull(spreads.get(measure));
    return switch (measure) {
      case PEAK -> spread.max();
      case TIME -> measure.in(merged);
      case COUNT, SUM, CURRENT -> spread.sum();
    };
  }

  /** The unit that the row declares, if it is that of this figure; else empty. */
  public String unit(Measure measure) {
    boolean countsEvents = measure == Measure.COUNT && spec.kind() != StatKind.COUNTER;
    return countsEvents || measure == Measure.TIME ? "" : spec.options().unit();
  }

  /** For how much of the job the row was counted. */
  public String coverageInWords() {
    return coverage.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** Whether the figure is worked out from a sample. */
  public boolean isEstimate(Measure measure) {
    return measure == Measure.TIME && spec.options().isSampled();
  }

  /**
   * The minimum, mean, percentiles and maximum of single values or times, as far as the row has
   * them.
   */
  public Map<String, BigDecimal> distribution() {
    Map<String, BigDecimal> figures = new LinkedHashMap<>();
    if (!merged.hasExtremes() || merged.timed() == 0) {
      return figures;
    }
    figures.put("min", BigDecimal.valueOf(merged.min()));
    figures.put(
        "mean",
        new BigDecimal(merged.measured().exactSum())
            .divide(BigDecimal.valueOf(merged.measured().count()), 3, RoundingMode.HALF_EVEN));
    for (String key : DISTRIBUTION) {
      if (key.startsWith("p") && spec.options().percentiles()) {
        double percent = Double.parseDouble(key.substring(1));
        figures.put(key, BigDecimal.valueOf(merged.percentile(percent)));
      }
    }
    figures.put("max", BigDecimal.valueOf(merged.max()));
    return figures;
  }
}
