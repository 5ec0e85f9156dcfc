package dev.xstats.cli.render;

import static dev.xstats.cli.render.JsonTree.each;
import static dev.xstats.cli.render.JsonTree.object;

import dev.xstats.cli.model.DownsampledTimeline;
import dev.xstats.cli.model.RowOverTime;
import dev.xstats.cli.model.RunFindings;
import dev.xstats.cli.model.RunFindings.Frame;
import dev.xstats.cli.model.RunFindings.Job;
import dev.xstats.cli.model.RunFindings.Profile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the page's scripts are given. Every time is in nanoseconds, and has the unit {@code ns}. */
final class PageData {
  static final String NANOS = "ns";

  private static final int MESSAGES = 2_000;

  private PageData() {}

  static Object of(RunFindings run, @Nullable RunFindings old) {
    List<String> notes = new ArrayList<>(run.warnings());
    Job job = run.job();
    DownsampledTimeline timeline = run.timeline();
    return object(
        "source",
        run.source(),
        "old",
        old == null ? null : of(old, null),
        "job",
        job == null ? null : PageRows.of(job, notes::add),
        "timeline",
        timeline == null ? null : PageTimeline.of(timeline, notes::add),
        "overTime",
        each(run.overTime(), PageData::overTime),
        "profiles",
        each(run.profiles(), PageData::profile),
        "lines",
        PageLines.of(run.lines(), notes::add),
        "filesRead",
        run.filesRead(),
        "unreadable",
        firstOf(run.unreadable()),
        "notes",
        firstOf(notes),
        "passedOver",
        firstOf(run.passedOver()));
  }

  /** A step is its start from that of the first, its length, its events, and its bands. */
  private static Object overTime(RowOverTime row) {
    long origin = row.steps().get(0).start();
    return object(
        "name",
        row.name(),
        "unit",
        row.unit(),
        "steps",
        each(
            row.steps(),
            step -> List.of(step.start() - origin, step.length(), step.events(), step.bands())));
  }

  private static Object firstOf(List<String> messages) {
    return object("count", messages.size(), "first", messages.stream().limit(MESSAGES).toList());
  }

  private static Object profile(Profile profile) {
    double scale = profile.isTime() ? 1e3 : 1;
    String metric = profile.metric().isEmpty() && profile.isTime() ? "TIME" : profile.metric();
    return object(
        "metric",
        metric,
        "unit",
        profile.isTime() ? NANOS : metric.endsWith("BYTES") ? "bytes" : "",
        "estimate",
        profile.isEstimate() ? true : null,
        "threads",
        profile.threads(),
        "tree",
        each(profile.tree(), frame -> frame(frame, scale)),
        "functions",
        each(profile.functions(), frame -> frame(frame, scale)));
  }

  private static Object frame(Frame frame, double scale) {
    return object(
        "depth", frame.depth(),
        "name", frame.name(),
        "calls", frame.figures().calls(),
        "self", Math.rint(frame.figures().exclusive() * scale),
        "total", Math.rint(frame.figures().inclusive() * scale),
        "probes", frame.isMostlyProbeCost() ? true : null);
  }
}
