package dev.xstats.cli.analyze;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Change;
import dev.xstats.cli.model.Change.Side;
import dev.xstats.cli.model.JobRanks;
import dev.xstats.cli.model.JobSummary;
import dev.xstats.cli.model.Measure;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.RowSummary;
import dev.xstats.model.Coverage;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What changed between two runs of a program, and whether that is within a gate's limits. */
public final class RunDiff {
  private static final Side ABSENT = new Side(null, false, "absent");
  private static final List<String> PERCENTILES = List.of("p50", "p99");

  private record Key(String section, String row, String figure) {}

  private record Figure(
      Side side,
      Coverage coverage,
      boolean isTime,
      DiffGate.@Nullable Limit above,
      DiffGate.@Nullable Limit below) {
    boolean isWatched() {
      return above != null || below != null;
    }
  }

  private final DiffGate gate;
  private final Set<DiffGate.Limit> unmatched = new LinkedHashSet<>();
  private final List<Change> changes = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();
  private int checked;
  private int risen;
  private int fallen;
  private int lessCounted;

  /** Compares two runs. A limit for a row that neither has is refused, since it may be a typo. */
  public RunDiff(JobSummary before, JobSummary after, DiffGate gate, Notices notices) {
    this.gate = gate;
    Stream.concat(gate.above().stream(), gate.below().stream())
        .filter(limit -> !limit.name().isEmpty())
        .forEach(unmatched::add);
    JobRanks one = before.jobRanks();
    JobRanks other = after.jobRanks();
    ReportRankCheck.requireOneProgram(
        one.firstFile(), one.program(), other.firstFile(), other.program());
    if (one.size() != other.size()) {
      notices.add("the old run has " + one.size() + " ranks, and the new one " + other.size());
    }
    Map<Key, Figure> old = figures(before);
    Map<Key, Figure> now = figures(after);
    if (!unmatched.isEmpty()) {
      throw new BadInputException(
          "the reports have no row or table named '" + unmatched.iterator().next().name() + "'");
    }
    Set<Key> keys = new LinkedHashSet<>(now.keySet());
    keys.addAll(old.keySet());
    Set<String> oldSections =
        before.sections().stream().map(JobSummary.Section::title).collect(Collectors.toSet());
    for (Key key : keys) {
      // A table that the old run never loaded had no event there.
      compare(
          key,
          oldSections.contains(key.section()) ? old.get(key) : asNeverLoaded(key, now.get(key)),
          now.get(key));
    }
    if (gate.isOn()) {
      judge(before, after);
    }
  }

  /** The figures that differ. */
  public List<Change> changes() {
    return changes;
  }

  /** Why the runs fail the gate; empty if they pass. */
  public List<String> failures() {
    return failures;
  }

  /** How many figures were compared with a limit. */
  public int checked() {
    return checked;
  }

  private Map<Key, Figure> figures(JobSummary job) {
    Map<Key, Figure> figures = new LinkedHashMap<>();
    for (JobSummary.Section section : job.sections()) {
      for (RowSummary row : section.rows()) {
        if (!row.spec().name().startsWith(RowSummary.TOTAL)) {
          addFigures(section, row, figures);
        }
      }
    }
    return figures;
  }

  private void addFigures(JobSummary.Section section, RowSummary row, Map<Key, Figure> figures) {
    String remark = row.coverage() == Coverage.FULL ? "" : row.coverageInWords();
    unmatched.removeIf(limit -> limit.names(section.table(), row.spec().name()));
    List<Measure> measures = Measure.of(row.spec().kind());
    for (Measure measure : measures) {
      BigInteger total = row.spreads().isEmpty() ? null : row.total(measure);
      figures.put(
          new Key(section.title(), row.name(), measure.toString()),
          figure(
              section,
              row,
              new Side(total, row.isEstimate(measure), remark),
              measure == Measure.TIME,
              gate.watches(measure)));
    }
    boolean isTime = measures.contains(Measure.TIME);
    boolean watchesMax = gate.peaks() && (gate.times() || !isTime);
    row.distribution()
        .forEach(
            (name, value) -> {
              if (PERCENTILES.contains(name) || (watchesMax && name.equals("max"))) {
                Side side = new Side(value.toBigInteger(), row.isEstimate(Measure.TIME), remark);
                figures.put(
                    new Key(section.title(), row.name(), name),
                    figure(section, row, side, isTime, name.equals("max") || gate.percentiles()));
              }
            });
  }

  private Figure figure(
      JobSummary.Section section, RowSummary row, Side side, boolean isTime, boolean isWatched) {
    // Instances come and go, and the table's own rows include them all.
    DiffGate limits = isWatched && section.instance() == null ? gate : DiffGate.NONE;
    return new Figure(
        side,
        row.coverage(),
        isTime,
        DiffGate.limitFor(limits.above(), section.table(), row.spec().name()),
        DiffGate.limitFor(limits.below(), section.table(), row.spec().name()));
  }

  /** A maximum or a percentile of no event is unknown, and not 0. */
  private static @Nullable Figure asNeverLoaded(Key key, @Nullable Figure now) {
    return now == null || !now.isWatched() || now.side().value() == null || isOfValues(key)
        ? null
        : new Figure(
            new Side(BigInteger.ZERO, now.side().isEstimate(), ""),
            now.coverage(),
            now.isTime(),
            now.above(),
            now.below());
  }

  private static boolean isOfValues(Key key) {
    return RowSummary.DISTRIBUTION.contains(key.figure());
  }

  private void compare(Key key, @Nullable Figure old, @Nullable Figure now) {
    Side before = old == null ? ABSENT : old.side();
    Side after = now == null ? ABSENT : now.side();
    // A row that has gone has fallen to nothing.
    Figure judged =
        now == null && old != null && old.below() != null && !isOfValues(key)
            ? new Figure(
                new Side(BigInteger.ZERO, false, ""),
                old.coverage(),
                old.isTime(),
                null,
                old.below())
            : now;
    boolean fails = old != null && judged != null && judged.isWatched() && fails(old, judged);
    if (!before.equals(after)) {
      boolean isTime = Objects.requireNonNullElse(now, old).isTime();
      changes.add(new Change(key.section(), key.row(), key.figure(), isTime, before, after, fails));
    }
  }

  /** Whether a figure moved too far, or is no longer counted in full, which could hide any rise. */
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
    boolean rose = now.above != null && !now.above.allows(before, after.subtract(before));
    boolean fell = now.below != null && !now.below.allows(before, before.subtract(after));
    risen += rose ? 1 : 0;
    fallen += fell ? 1 : 0;
    return rose || fell;
  }

  private void judge(JobSummary before, JobSummary after) {
    String ofAll = " of " + checked + " figures ";
    if (risen > 0) {
      failures.add(risen + ofAll + gate.describeRise());
    }
    if (fallen > 0) {
      failures.add(fallen + ofAll + gate.describeFall());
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
