package dev.xstats.cli.command;

import dev.xstats.model.Amount;
import dev.xstats.model.Buckets;
import dev.xstats.model.Histogram;
import dev.xstats.model.InstanceReading;
import dev.xstats.model.Origin;
import dev.xstats.model.Reading;
import dev.xstats.model.RowOptions;
import dev.xstats.model.RowReading;
import dev.xstats.model.RowSpec;
import dev.xstats.model.RunState;
import dev.xstats.model.Sampling;
import dev.xstats.model.SettingValue;
import dev.xstats.model.StatKind;
import dev.xstats.model.Statistics;
import dev.xstats.model.Switches;
import dev.xstats.model.TableReading;
import dev.xstats.model.TableSpec;
import dev.xstats.model.TaskReading;
import dev.xstats.output.JsonReport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** Builds a rank's JSON report, with one table, and writes it as the runtime does. */
final class Reports {
  private static final Switches ON = new Switches(1, 1, 1);

  private final int rank;
  private final int size;
  private final List<RowReading> rows = new ArrayList<>();
  private final List<InstanceReading> instances = new ArrayList<>();
  private final List<SettingValue> settings = new ArrayList<>();
  private final List<TaskReading> tasks = new ArrayList<>();
  private String host = "alpha";

  private Reports(int rank, int size) {
    this.rank = rank;
    this.size = size;
  }

  static Reports rank(int rank, int size) {
    return new Reports(rank, size);
  }

  static RowReading counter(String name, long count) {
    Reading reading = Reading.withoutExtremes(StatKind.COUNTER, new Amount(0, count, 0));
    return new RowReading(spec(name, StatKind.COUNTER, false), reading, reading, ON);
  }

  static RowReading maskedOff(String counter) {
    return RowReading.empty(spec(counter, StatKind.COUNTER, false), Switches.NONE);
  }

  static RowReading values(String name, StatKind kind, long... values) {
    Map<Integer, Long> buckets = new TreeMap<>();
    BigInteger sum = BigInteger.ZERO;
    for (long value : values) {
      buckets.merge(Buckets.indexOf(value), 1L, Long::sum);
      sum = sum.add(BigInteger.valueOf(value));
    }
    Reading reading =
        new Reading(
            kind,
            Amount.of(values.length, sum),
            LongStream.of(values).min().orElse(Long.MAX_VALUE),
            LongStream.of(values).max().orElse(Long.MIN_VALUE),
            Histogram.of(buckets),
            Sampling.NONE);
    return new RowReading(spec(name, kind, true), reading, reading, ON);
  }

  private static RowSpec spec(String name, StatKind kind, boolean percentiles) {
    return new RowSpec(
        name, kind, 'P', "val", true, false, new RowOptions("", percentiles, 1, "", List.of()));
  }

  Reports with(RowReading... more) {
    rows.addAll(List.of(more));
    return this;
  }

  Reports instance(String name, RowReading... its) {
    instances.add(new InstanceReading(0, name, new TreeMap<>(), List.of(its)));
    return this;
  }

  Reports setting(String name, String value) {
    settings.add(new SettingValue(name, value, SettingValue.Source.PROGRAM));
    return this;
  }

  Reports withNoSizeGiven() {
    settings.add(
        new SettingValue("XSTATS_SIZE", Integer.toString(size), SettingValue.Source.DEFAULT));
    return this;
  }

  Reports with(TaskReading profiler) {
    tasks.add(profiler);
    return this;
  }

  Reports on(String otherHost) {
    host = otherHost;
    return this;
  }

  String text() {
    TableSpec table =
        new TableSpec("app.Net", rows.stream().map(RowReading::spec).toList(), List.of(), Map.of());
    long nanos = (rank + 1) * 1_000_000_000L;
    return JsonReport.of(
        new Origin(host, 7, "app.Main", "app.Main", null, rank, size, "0.1.0", "VM", "/run", 2, 99),
        new RunState(0, nanos, nanos, "all", "none", 0, 0, settings, List.of(), tasks, List.of()),
        new Statistics(
            0,
            rows.isEmpty() ? List.of() : List.of(new TableReading(0, table, rows, instances)),
            List.of()),
        true);
  }

  /** Writes {@code s-RANK.json}, and returns its path. */
  Path in(Path folder) {
    return write(folder.resolve("s-" + rank + ".json"), text());
  }

  static Path write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
