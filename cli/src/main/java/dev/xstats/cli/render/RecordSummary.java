package dev.xstats.cli.render;

import dev.xstats.cli.model.CallFigures;
import dev.xstats.cli.model.RunFindings;
import dev.xstats.cli.model.RunFindings.Frame;
import dev.xstats.cli.model.RunFindings.Profile;
import dev.xstats.cli.model.Unit;
import dev.xstats.text.Escapes;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** What {@code xstats record} prints at its end. */
public final class RecordSummary {
  private static final int TOP_METHODS = 10;
  private static final int THROTTLED_LISTED = 20;

  private RecordSummary() {}

  /** Writes the methods with the most time of their own, those throttled, and the page's path. */
  public static void write(RunFindings run, Path page, Writer out) throws IOException {
    for (Profile profile : run.profiles().stream().filter(Profile::isTime).toList()) {
      out.write(
          profile.isEstimate()
              ? "Top methods, with times estimated by a tick:\n"
              : "Top methods:\n");
      Grid grid = new Grid(0, List.of("SELF", "TOTAL", "CALLS"));
      grid.headTail("METHOD");
      for (Frame method : profile.functions().stream().limit(TOP_METHODS).toList()) {
        CallFigures figures = method.figures();
        grid.add(
            List.of(
                Quantities.format(figures.exclusive(), Unit.MICROSECONDS),
                Quantities.format(figures.inclusive(), Unit.MICROSECONDS),
                Quantities.calls(figures.calls())),
            Escapes.oneLine(method.name()));
      }
      grid.write(out);
      out.write("\n");
    }
    List<String> throttled =
        run.profiles().stream()
            .flatMap(profile -> profile.throttled().stream())
            .distinct()
            .sorted()
            .toList();
    if (!throttled.isEmpty()) {
      out.write(
          "Throttled, so that their later calls are not counted (--no-throttle counts all):\n");
      for (String name : throttled.stream().limit(THROTTLED_LISTED).toList()) {
        out.write("  " + Escapes.oneLine(name) + "\n");
      }
      int more = throttled.size() - THROTTLED_LISTED;
      out.write(
          more > 0 ? "  and " + more + " more, which xstats pprof marks [THROTTLED]\n\n" : "\n");
    }
    if (run.timeline() != null && run.timeline().slow().threshold() > 0) {
      out.write(
          Numbers.counted(run.timeline().slow().count(), "slow call")
              + "; for the causes, run xstats slow "
              + run.source()
              + "\n");
    }
    out.write("The page is " + page + "\n");
  }
}
