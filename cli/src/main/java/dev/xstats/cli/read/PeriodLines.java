package dev.xstats.cli.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.RankReport;
import dev.xstats.cli.model.TimeWindow;
import dev.xstats.model.Origin;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code .jsonl} files, which have a JSON report for each period, in any order of pieces. */
public final class PeriodLines {
  /** Also as another tool names what it has rotated. */
  private static final Pattern USUAL_NAME =
      Pattern.compile("(?is)(.*[/\\\\])?[^./\\\\][^/\\\\]*\\.jsonl([.-]\\d+)?(\\.gz)?");

  private final List<InputFile> files;
  private final Map<List<Object>, Periods> byCopy = new LinkedHashMap<>();

  /** The periods of one copy of the runtime. */
  private static final class Periods {
    /** The stretches of the run that have been read, by where they begin. */
    final NavigableMap<Long, Long> covered = new TreeMap<>();

    @Nullable RankReport sum;

    /** Adds a period, unless it has been read before. */
    boolean add(RankReport period) {
      long end = period.state().runNanos();
      long start = end - period.state().periodNanos();
      Map.Entry<Long, Long> before = covered.floorEntry(start);
      if (before != null && before.getValue() > start) {
        return false;
      }
      boolean isLatest = sum == null || end >= sum.state().runNanos();
      sum = sum == null ? period : isLatest ? sum.followedBy(period) : period.followedBy(sum);
      Long next = covered.remove(end);
      covered.put(
          before != null && before.getValue() == start ? before.getKey() : start,
          next == null ? end : next);
      return true;
    }
  }

  private PeriodLines(List<InputFile> files) {
    this.files = files;
  }

  public static boolean hasUsualName(String name) {
    return USUAL_NAME.matcher(name).matches();
  }

  /**
   * Adds up the periods in a window, and returns a report for each process.
   *
   * @param each is given every period that counts
   */
  public static List<RankReport> read(
      List<InputFile> files,
      TimeWindow window,
      Notices notices,
      LongConsumer progress,
      Consumer<RankReport> each) {
    PeriodLines lines = new PeriodLines(files);
    LongSummaryStatistics ends = new LongSummaryStatistics();
    if (window.needsEnd()) {
      lines.forEach(
          repeated -> {}, bytes -> {}, (copy, period) -> ends.accept(period.state().epochMillis()));
    }
    long end = ends.getMax();
    lines.forEach(
        notices,
        progress,
        (copy, period) -> {
          ends.accept(period.state().epochMillis());
          Origin origin = period.origin();
          if (window.holds(period.state().epochMillis(), end)
              && lines
                  .byCopy
                  .computeIfAbsent(
                      List.of(origin.rank(), origin.host(), origin.pid(), copy),
                      key -> new Periods())
                  .add(period)) {
            each.accept(period);
          }
        });
    if (lines.byCopy.isEmpty()) {
      throw new BadInputException(
          files.get(0)
              + (ends.getCount() == 0
                  ? ": no whole line with a report; a run writes one each XSTATS_STATSPERIOD"
                  : ": no period ends in that window; they end from "
                      + Instant.ofEpochMilli(ends.getMin())
                      + " to "
                      + Instant.ofEpochMilli(ends.getMax())));
    }
    return lines.finish(window, notices);
  }

  private void forEach(
      Notices notices, LongConsumer progress, BiConsumer<Long, RankReport> action) {
    for (InputFile file : files) {
      BadLines bad = new BadLines(file);
      long number = 0;
      try (BufferedReader in =
          new BufferedReader(new InputStreamReader(file.open(progress), UTF_8))) {
        for (String line = in.readLine(); line != null; line = in.readLine()) {
          bad.add(++number, parse(file, line.replace("\uFEFF", "").strip(), action));
        }
      } catch (EOFException cut) {
        bad.add(number + 1, "the file is cut here");
      } catch (IOException e) {
        throw IoErrors.at(file, e);
      }
      bad.report(notices);
    }
  }

  /** Returns why a line cannot be read, or null. */
  private static @Nullable String parse(
      InputFile file, String line, BiConsumer<Long, RankReport> action) {
    if (line.isEmpty()) {
      return null;
    }
    try {
      Json report = ReportReader.parse(file.toString(), line);
      RankReport period = ReportReader.report(file.toString(), report);
      Json copy = report.find("copy");
      action.accept(copy == null ? 0 : copy.signed(), period);
      return null;
    } catch (BadInputException e) {
      return String.valueOf(e.getMessage())
          .replaceFirst(Pattern.quote(file.toString()) + "[:\\d]* ", "");
    }
  }

  private List<RankReport> finish(TimeWindow window, Notices notices) {
    Map<List<Object>, RankReport> processes = new LinkedHashMap<>();
    byCopy.forEach(
        (key, periods) -> {
          RankReport sum = Objects.requireNonNull(periods.sum);
          noteGaps(periods, sum, window, notices);
          // A window that has closed lacks nothing, even if the process goes on.
          processes.merge(
              key.subList(0, 3),
              new RankReport(
                  sum.file(),
                  sum.isFinal() || window.until() != null,
                  sum.origin(),
                  sum.state(),
                  sum.tables(),
                  sum.unloadedTables()),
              RankReport::plus);
        });
    return List.copyOf(processes.values());
  }

  private static void noteGaps(
      Periods periods, RankReport sum, TimeWindow window, Notices notices) {
    long first = periods.covered.firstKey();
    long missing = sum.state().runNanos() - first - sum.state().periodNanos();
    if (missing > 0) {
      notices.add(
          sum.file()
              + ": periods are missing between those that were read, for "
              + missing / 1_000_000
              + " ms in all");
    }
    if (window.since() == null && first > TimeUnit.SECONDS.toNanos(1)) {
      notices.add(
          sum.file()
              + ": the periods begin "
              + first / 1_000_000
              + " ms into the run; earlier ones are missing, or were not recorded");
    }
  }
}
