package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.programs.StarvedTasks;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.PerfettoTrace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class TaskFailureIT {
  private static final String RECOVERED = "finished 2 out of order 0";

  @TempDir Path folder;

  private String run(String... optionsAndArguments) {
    return Built.program(folder, StarvedTasks.class, optionsAndArguments).run().succeeded().out();
  }

  @Test
  void everyTaskRunsOnAFullHeap() {
    String out =
        run("-Xmx8m", "-XX:+UseSerialGC", "-XX:-UseTLAB", "-XX:MarkSweepDeadRatio=0", "heap");
    assertThat(out.lines()).containsExactly("skipped 0", RECOVERED);
  }

  @Test
  void aTimelineIsWholeAndGoesOnAfterAFullHeap() {
    Built.program(folder, StarvedTasks.class, "-Xmx16m", "-XX:+UseSerialGC", "heap")
        .env("XSTATS_TIMELINEFILE", "t.pftrace")
        .env("XSTATS_BUFFERSIZE", "64k")
        .run()
        .succeeded();
    assertThat(PerfettoTrace.whole(folder.resolve("t.pftrace")).named("starved").size())
        .isAtLeast(2);
  }

  @Test
  void anOverflowAtAnyDepthBreaksNothing() {
    assertThat(run("-Xss256k", "stack").lines()).containsExactly(RECOVERED);
  }
}
