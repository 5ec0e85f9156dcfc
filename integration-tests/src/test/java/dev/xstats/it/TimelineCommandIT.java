package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.Region;
import dev.xstats.XStats;
import dev.xstats.it.support.Built;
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
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** {@code xstats timeline} on what real JVMs wrote. */
@Execution(ExecutionMode.CONCURRENT)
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
