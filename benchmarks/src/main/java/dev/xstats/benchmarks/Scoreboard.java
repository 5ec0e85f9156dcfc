package dev.xstats.benchmarks;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;

/**
 * Gathers iterations, and compares their medians within each class of benchmarks: with the one
 * named {@code base...} if there is one, else with the fastest peer.
 */
final class Scoreboard {
  /** The bases whose groups compare what each variant adds, with the peer of each. */
  private static final Map<String, String> ADDED_COSTS =
      Map.of(Tasks.BASE, Tasks.PEER, "baseWithNoStatistics", "caffeine");

  private static final class Samples {
    final List<Double> nanos = new ArrayList<>();
    final List<Double> bytes = new ArrayList<>();
  }

  private final Map<String, Map<String, Samples>> groups = new TreeMap<>();

  void add(RunResult run) {
    String[] name = run.getParams().getBenchmark().split("\\.", -1);
    Map<String, Samples> group =
        groups.computeIfAbsent(
            name[name.length - 2] + ", threads: " + run.getParams().getThreads(),
            key -> new TreeMap<>());
    for (BenchmarkResult fork : run.getBenchmarkResults()) {
      for (IterationResult iteration : fork.getIterationResults()) {
        var allocated = iteration.getSecondaryResults().get("gc.alloc.rate.norm");
        timesOf(name[name.length - 1], iteration)
            .forEach(
                (variant, nanos) -> {
                  Samples samples = group.computeIfAbsent(variant, key -> new Samples());
                  samples.nanos.add(nanos);
                  samples.bytes.add(allocated == null ? Double.NaN : allocated.getScore());
                });
      }
    }
  }

  /** A benchmark's time or, if it interleaves variants, the time of each variant. */
  private static Map<String, Double> timesOf(String benchmark, IterationResult iteration) {
    var counters = iteration.getSecondaryResults();
    var laps = counters.get("laps");
    if (laps == null) {
      return Map.of(benchmark, iteration.getPrimaryResult().getScore());
    }
    Map<String, Double> times = new TreeMap<>();
    counters.forEach(
        (name, counter) -> {
          if (!name.equals("laps") && !name.startsWith("gc.")) {
            times.put(name, counter.getScore() / laps.getScore());
          }
        });
    return times;
  }

  String format() {
    StringBuilder text = new StringBuilder();
    groups.forEach(
        (title, group) -> {
          text.append(
              String.format(
                  Locale.ROOT,
                  "%n%-40s %12s %21s %8s%n",
                  title,
                  "median ns",
                  "quartiles",
                  "bytes"));
          group.forEach(
              (name, samples) ->
                  text.append(
                      String.format(
                          Locale.ROOT,
                          "  %-38s %12.2f %10.2f %10.2f %8.2f  %s%n",
                          name,
                          quantile(samples.nanos, 0.5),
                          quantile(samples.nanos, 0.25),
                          quantile(samples.nanos, 0.75),
                          quantile(samples.bytes, 0.5),
                          ratios(name, group))));
        });
    return text.toString();
  }

  private static String ratios(String name, Map<String, Samples> group) {
    if (name.startsWith("base")) {
      return "";
    }
    ToDoubleFunction<String> median =
        key -> quantile(Objects.requireNonNull(group.get(key)).nanos, 0.5);
    StringJoiner ratios = new StringJoiner("; ");
    group.keySet().stream()
        .filter(key -> key.startsWith("base"))
        .forEach(
            base ->
                ratios.add(
                    String.format(
                        Locale.ROOT,
                        "%.3f x base",
                        median.applyAsDouble(name) / median.applyAsDouble(base))));
    if (!isPeer(name)) {
      group.keySet().stream()
          .filter(Scoreboard::isPeer)
          .min(Comparator.comparingDouble(median))
          .ifPresent(
              peer ->
                  ratios.add(
                      String.format(
                          Locale.ROOT,
                          "%.2f x as fast as %s",
                          median.applyAsDouble(peer) / median.applyAsDouble(name),
                          peer)));
    }
    ADDED_COSTS.forEach(
        (baseName, peer) -> {
          if (group.containsKey(baseName) && group.containsKey(peer) && !isPeer(name)) {
            double base = median.applyAsDouble(baseName);
            double share =
                (median.applyAsDouble(name) - base) / (median.applyAsDouble(peer) - base);
            ratios.add(String.format(Locale.ROOT, "adds %.2f x what %s does", share, peer));
          }
        });
    return ratios.toString();
  }

  private static boolean isPeer(String name) {
    return name.matches("(longAdder|micrometer|prometheus|dropwizard|hdr|log4j|jfr|caffeine).*");
  }

  private static double quantile(List<Double> samples, double fraction) {
    List<Double> sorted = samples.stream().sorted().toList();
    double position = fraction * (sorted.size() - 1);
    return (sorted.get((int) Math.floor(position)) + sorted.get((int) Math.ceil(position))) / 2;
  }
}
