package dev.xstats.cli.analyze;

import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.ProfileFunction;
import dev.xstats.cli.model.ProfileKind;
import dev.xstats.cli.model.RunFindings.Frame;
import dev.xstats.cli.model.RunFindings.Profile;
import dev.xstats.cli.model.ThreadProfile;
import dev.xstats.output.TauText;
import java.util.ArrayList;
import java.util.List;

/** Adds up the profiles of one metric into the frames of a flame graph and a list of functions. */
public final class ProfileFrames {
  private static final String NAMED_METRIC = ProfileKind.PLAIN_TIME + "_MULTI_";
  private static final int FRAMES = 20_000;
  private static final int FUNCTIONS = 5_000;
  private static final FunctionOrder BY_TOTAL =
      new FunctionOrder(FunctionOrder.Column.INCLUSIVE, false);

  private final ProfileTally tally =
      new ProfileTally(new ProfileView(ProfileView.Rows.TREE, false));

  public void add(ThreadProfile profile) {
    tally.add(profile);
  }

  /**
   * The frames and functions, after at least one profile. {@code limits} is told what was left out.
   */
  public Profile finish(String metric, Notices limits) {
    ProfileSummary summary = tally.summary();
    List<CallTree.Line> lines = CallTree.of(summary.total(), BY_TOTAL, Integer.MAX_VALUE).lines();
    List<Frame> functions =
        summary.total().rows().stream()
            .filter(row -> !row.function().isCallPath() && row.figures().calls() > 0)
            .sorted(BY_TOTAL.by(FunctionOrder.Column.EXCLUSIVE))
            .map(row -> new Frame(0, row.name(), row.figures(), false))
            .toList();
    if (lines.size() > FRAMES || functions.size() > FUNCTIONS) {
      limits.add(
          "the profile has its "
              + FRAMES
              + " largest frames and "
              + FUNCTIONS
              + " largest functions");
    }
    String word = summary.kind().word();
    return new Profile(
        word.startsWith(NAMED_METRIC) ? word.substring(NAMED_METRIC.length()) : metric,
        summary.kind().isTime(),
        summary.kind().isEstimate(),
        summary.files(),
        largest(lines),
        functions.stream().limit(FUNCTIONS).toList(),
        functions.stream()
            .map(Frame::name)
            .filter(name -> name.endsWith(TauText.THROTTLED))
            .map(name -> name.replace(TauText.THROTTLED, ""))
            .toList());
  }

  /** Keeps the largest frames. One that is left out takes those under it along. */
  private static List<Frame> largest(List<CallTree.Line> lines) {
    double[] sizes =
        lines.stream().mapToDouble(line -> line.row().figures().inclusive()).sorted().toArray();
    double tooSmall =
        sizes.length > FRAMES ? sizes[sizes.length - FRAMES - 1] : Double.NEGATIVE_INFINITY;
    List<Frame> frames = new ArrayList<>();
    int deepest = 0;
    for (CallTree.Line line : lines) {
      if (line.depth() > deepest) {
        continue;
      }
      boolean isKept = line.row().figures().inclusive() > tooSmall;
      deepest = line.depth() + (isKept ? 1 : 0);
      if (isKept) {
        String name =
            line.isFragment()
                ? "... => " + String.join(ProfileFunction.ARROW, line.fragmentOf())
                : line.row().name();
        frames.add(new Frame(line.depth(), name, line.row().figures(), line.isMostlyProbeCost()));
      }
    }
    return frames;
  }
}
