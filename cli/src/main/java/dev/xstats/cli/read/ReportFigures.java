package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.RankReport;
import dev.xstats.model.Amount;
import dev.xstats.model.Buckets;
import dev.xstats.model.Histogram;
import dev.xstats.model.Reading;
import dev.xstats.model.RowSpec;
import dev.xstats.model.Sampling;
import dev.xstats.model.StatKind;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the figures of a row in a JSON report, and checks that they fit together. */
final class ReportFigures {
  private ReportFigures() {}

  static RankReport.Values read(Json row, RowSpec spec) {
    Map<String, Reading> labels = new LinkedHashMap<>();
    if (spec.options().isLabelled()) {
      for (Json label : row.get("labels").elements()) {
        if (labels.put(label.get("name").text(), reading(label, spec)) != null) {
          throw repeated("label", label);
        }
      }
    }
    return new RankReport.Values(reading(row, spec), labels);
  }

  static BadInputException repeated(String what, Json named) {
    return named.bad(
        "the " + what + " " + Json.quote(named.get("name").text()) + " is given twice");
  }

  private static Reading reading(Json figures, RowSpec spec) {
    return switch (spec.kind()) {
      case COUNTER -> counter(figures.get("count"));
      case GAUGE ->
          new Reading(
              StatKind.GAUGE,
              Amount.of(0, figures.get("current").exact()),
              Long.MAX_VALUE,
              figures.get("max").signed());
      case INT_VAL, TIME_VAL -> values(figures, spec);
    };
  }

  private static Reading counter(Json count) {
    if (count.exact().signum() < 0) {
      throw count.expected("0 or more");
    }
    return Reading.withoutExtremes(StatKind.COUNTER, Amount.of(0, count.exact()));
  }

  private static Reading values(Json figures, RowSpec spec) {
    boolean sampled = spec.options().isSampled();
    long count = figures.get("count").natural();
    long measured = sampled ? figures.get("timed").number(0, count) : count;
    BigInteger sum = figures.get(sampled ? "timedSum" : "sum").exact();
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    if (figures.find("min") != null || figures.find("max") != null) {
      min = figures.get("min").signed();
      max = figures.get("max").signed();
      if (min > max) {
        throw figures.get("min").bad("the minimum " + min + " is above the maximum " + max);
      }
    }
    Histogram histogram =
        spec.options().percentiles()
            ? histogram(figures.get("buckets"), measured)
            : Histogram.EMPTY;
    return new Reading(
        spec.kind(),
        Amount.of(measured, sum),
        min,
        max,
        histogram,
        sampled ? sampling(figures, count - measured) : Sampling.NONE);
  }

  private static Sampling sampling(Json figures, long untimed) {
    return new Sampling(
        untimed, Amount.of(figures.get("drawn").natural(), figures.get("drawnSum").exact()));
  }

  private static Histogram histogram(Json buckets, long values) {
    Histogram.Builder histogram = new Histogram.Builder(buckets.elements().size());
    long unplaced = values;
    for (Json bucket : buckets.elements()) {
      List<Json> pair = bucket.elements();
      if (pair.size() != 2) {
        throw bucket.bad("a bucket is [index, count]");
      }
      long count = pair.get(1).natural();
      try {
        histogram.add((int) pair.get(0).number(Buckets.FIRST, Buckets.LAST), count);
      } catch (IllegalArgumentException outOfOrder) {
        throw bucket.bad(String.valueOf(outOfOrder.getMessage()));
      }
      unplaced = Math.max(-1, unplaced - count);
    }
    if (unplaced != 0) {
      throw buckets.bad("the buckets do not add up to the row's " + values + " values");
    }
    return histogram.build();
  }
}
