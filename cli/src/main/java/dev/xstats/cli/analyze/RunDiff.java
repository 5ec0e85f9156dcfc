package dev.xstats.cli.analyze;

import dev.xstats.cli.model.Change;
import dev.xstats.cli.model.Change.Side;
import dev.xstats.cli.model.JobRanks;
import dev.xstats.cli.model.JobSummary;
import dev.xstats.cli.model.Measure;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.RowSummary;
import dev.xstats.model.Coverage;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What changed between two runs of a program, and whether that is within a threshold. */
public final class RunDiff {
  private static final Side ABSENT = new Side(null, false, "absent");
  private static final List<String> PERCENTILES = List.of("p50", "p99");

  /**
   * The limit of {@code --fail-above}: a count or sum, and with {@code times} a time, may rise by
   * this percentage.
   */
  public record Threshold(BigDecimal percent, boolean times) {
    boolean watches(Measure measure) {
      return measure == Measure.COUNT
          || measure == Measure.SUM
          || (times && measure == Measure.TIME);
    }

    boolean isPassedBy(BigInteger before, BigInteger after) {
      BigDecimal allowed = new BigDecimal(before.abs()).multiply(percent).movePointLeft(2);
      return new BigDecimal(after.subtract(before)).compareTo(allowed) <= 0;
    }
  }

  private record Key(String section, String row, String figure) {}

  private record Figure(Side side, Coverage coverage, boolean isTime, boolean isWatched) {}

  private final @Nullable Threshold threshold;
  private final List<Change> changes = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();
  private int checked;
  private int risen;
  private int lessCounted;

  /** Compares two runs; with no {@code threshold}, nothing fails. */
  public RunDiff(
      JobSummary before, JobSummary after, @Nullable Threshold threshold, Notices notices) {
    this.threshold = threshold;
    JobRanks one = before.jobRanks();
    JobRanks other = after.jobRanks();
    ReportRankCheck.requireOneProgram(
        one.firstFile(), one.program(), other.firstFile(), other.program());
    if (one.size() != other.size()) {
      notices.add("the old run has " + one.size() + " ranks, and the new one " + other.size());
    }
    Map<Key, Figure> old = figures(before);
    Map<Key, Figure> now = figures(after);
    Set<Key> keys = new LinkedHashSet<>(now.keySet());
    keys.addAll(old.keySet());
    Set<String> oldSections =
        before.sections().stream().map(JobSummary.Section::title).collect(Collectors.toSet());
    for (Key key : keys) {
      // A table that the old run never loaded had no event there.
      compare(
          key,
          oldSections.contains(key.section()) ? old.get(key) : asNeverLoaded(now.get(key)),
          now.get(key));
    }
    if (threshold != null) {
      judge(threshold, before, after);
    }
  }

  /** The figures that differ. */
  public List<Change> changes() {
    return changes;
  }

  /** Why the runs fail the threshold; empty if they pass. */
  public List<String> failures() {
    return failures;
  }

  /** How many figures were compared with the threshold. */
  public int checked() {
    return checked;
  }

  private Map<Key, Figure> figures(JobSummary job) {
    Map<Key, Figure> figures = new LinkedHashMap<>();
    for (JobSummary.Section section : job.sections()) {
      // Instances come and go, and the table's own rows include them all.
      boolean isOwn = section.instance() == null;
      for (RowSummary row : section.rows()) {
        if (!row.spec().name().startsWith(RowSummary.TOTAL)) {
          addFigures(section.title(), row, isOwn, figures);
        }
      }
    }
    return figures;
  }

  private void addFigures(String section, RowSummary row, boolean isOwn, Map<Key, Figure> figures) {
    String remark = row.coverage() == Coverage.FULL ? "" : row.coverageInWords();
    List<Measure> measures = Measure.of(row.spec().kind());
    for (Measure measure : measures) {
      BigInteger total = row.spreads().isEmpty() ? null : row.total(measure);
      figures.put(
          new Key(section, row.name(), measure.toString()),
          new Figure(
              new Side(total, row.isEstimate(measure), remark),
              row.coverage(),
              measure == Measure.TIME,
              isOwn && threshold != null && threshold.watches(measure)));
    }
    Map<String, BigDecimal> distribution = row.distribution();
    for (String percentile : PERCENTILES) {
      BigDecimal value = distribution.get(percentile);
      if (value != null) {
        Side side = new Side(value.toBigInteger(), row.isEstimate(Measure.TIME), remark);
        figures.put(
            new Key(section, row.name(), percentile),
            new Figure(side, row.coverage(), measures.contains(Measure.TIME), false));
      }
    }
  }

  private static @Nullable Figure asNeverLoaded(@Nullable Figure now) {
    return now == null || !now.isWatched() || now.side().value() == null
        ? null
        : new Figure(
            new Side(BigInteger.ZERO, now.side().isEstimate(), ""),
            now.coverage(),
            now.isTime(),
            true);
  }

  private void compare(Key key, @Nullable Figure old, @Nullable Figure now) {
    Side before = old == null ? ABSENT : old.side();
    Side after = now == null ? ABSENT : now.side();
    boolean fails = old != null && now != null && now.isWatched() && fails(old, now);
    if (!before.equals(after)) {
      boolean isTime = Objects.requireNonNullElse(now, old).isTime();
      changes.add(new Change(key.section(), key.row(), key.figure(), isTime, before, after, fails));
    }
  }

  /** Whether a figure rose too far, or is no longer counted in full, which could hide any rise. */
  private boolean fails(Figure old, Figure now) {
    BigInteger before = old.side().value();
    BigInteger after = now.side().value();
    if (before == null) {
      return false;
    }
    checked++;
    if (after == null || (old.coverage() == Coverage.FULL && now.coverage() != Coverage.FULL)) {
      lessCounted++;
      return true;
    }
    boolean fails = !Objects.requireNonNull(threshold).isPassedBy(before, after);
    risen += fails ? 1 : 0;
    return fails;
  }

  private void judge(Threshold threshold, JobSummary before, JobSummary after) {
    String ofAll = " of " + checked + " figures ";
    if (risen > 0) {
      failures.add(
          risen + ofAll + "rose by more than " + threshold.percent().toPlainString() + "%");
    }
    if (lessCounted > 0) {
      failures.add(
          lessCounted
              + ofAll
              + "cannot be checked, since the new run counted them less or not at all");
    }
    if (checked == 0) {
      failures.add("no count or sum was counted in both runs");
    }
    requireWhole("old", before);
    requireWhole("new", after);
  }

  private void requireWhole(String which, JobSummary job) {
    if (!job.jobRanks().missing().isEmpty()) {
      failures.add("the " + which + " run lacks ranks: " + job.jobRanks().missing());
    }
    if (!job.jobRanks().unfinished().isEmpty()) {
      failures.add("the " + which + " run has unfinished ranks: " + job.jobRanks().unfinished());
    }
    if (!job.unloadedTables().isEmpty()) {
      failures.add("the " + which + " run lost the figures of unloaded tables");
    }
  }
}
