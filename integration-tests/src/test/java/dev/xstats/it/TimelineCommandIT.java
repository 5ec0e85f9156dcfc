package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.Region;
import dev.xstats.XStats;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Xstats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code xstats timeline} on what real JVMs wrote. */
class TimelineCommandIT {
  @TempDir Path folder;

  /** Makes many short calls inside one long one, and then halts or dumps. */
  static final class LongSpan {
    private LongSpan() {}

    public static void main(String[] args) throws IOException {
      Region inner = Region.of('H', "inner");
      Region.of('H', "outer").begin();
      for (String action : args) {
        if (action.equals("halt")) {
          XStats.flush();
          Runtime.getRuntime().halt(0);
        } else if (action.endsWith(".pftrace")) {
          XStats.dump();
          Files.copy(Path.of("run.pftrace"), Path.of(action));
        } else {
          for (int i = Integer.parseInt(action); i > 0; i--) {
            inner.begin();
            inner.end();
          }
        }
      }
    }
  }

  private static long number(String pattern, String text) {
    Matcher found = Pattern.compile(pattern).matcher(text);
    assertThat(text).containsMatch(pattern);
    return found.find() ? Long.parseLong(found.group(1)) : -1;
  }

  @Test
  void oneCommandRunsTheStencilMergesItsRanksAndNamesTheSlowOne() {
    String out =
        new Command(folder, Built.ROOT.resolve("samples/stencil"), "out", 3).run().quietOut();
    assertThat(out).contains("After 200 steps: total heat 1000.000\n");
    assertThat(out).contains("\nOutliers\nrank 3, thread 1 (main): ");

    String merged = Xstats.run("timeline", folder.resolve("out/merged.pftrace")).quietOut();
    assertThat(out).contains(merged);
    // Two sends a rank and step, three totals, and one broadcast to three ranks.
    assertThat(merged).contains("Messages: 1604 sends of 12832 bytes, 1606 receives\n");
    assertThat(merged).doesNotContain("Unmatched");

    Path set = folder.resolve("set");
    Xstats.run("timeline", "--to", "projections", "-o", set, folder.resolve("out")).succeeded();
    String converted = Xstats.run("timeline", set).quietOut();
    assertThat(converted).containsMatch("call +800 .*Stencil.relax\\(\\)\n");
    assertThat(converted).contains("Messages: 1604 sends of 12832 bytes, 1606 receives\n");
  }

  @Test
  void aHaltedJvmsFileIsReadWithANotice() {
    Built.program(folder, LongSpan.class, "-Dxstats.timelinefile=run.pftrace.gz", "1000", "halt")
        .run()
        .quietOut();
    Outcome report = Xstats.run("timeline", folder).succeeded();
    assertThat(report.err()).contains("its JVM halted");
    assertThat(report.out()).containsMatch("call +1000 .* inner\n");
    assertThat(report.out()).containsMatch("Still open at the end\n.*\ncall +1 .* outer\n");
  }

  @Test
  void eachDumpOfARingIsReadAlone() {
    Built.program(
            folder,
            LongSpan.class,
            "-Dxstats.timelinefile=run.pftrace",
            "-Dxstats.timelinemode=ring",
            "-Dxstats.buffersize=1M",
            "700000",
            "first.pftrace",
            "700000",
            "second.pftrace")
        .run()
        .succeeded();
    long overwritten = 0;
    for (String dump : List.of("first.pftrace", "second.pftrace")) {
      Outcome report = Xstats.run("timeline", folder.resolve(dump)).succeeded();
      assertThat(report.err().lines().toList()).hasSize(1);
      assertThat(report.out()).containsMatch("Still open at the end\n.*\ncall +1 .* outer\n");
      assertThat(number("call +(\\d+) .* inner\n", report.out())).isGreaterThan(1000);
      long before = overwritten;
      overwritten = number("(\\d+) older events were overwritten", report.err());
      assertThat(overwritten).isGreaterThan(before + 1_000_000);
    }
  }
}
