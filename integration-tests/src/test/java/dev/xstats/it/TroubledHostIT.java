package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xstats.it.programs.Troubles;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real full heap, a security manager, and the host's own logging, class loaders and hooks. */
@Execution(ExecutionMode.CONCURRENT)
class TroubledHostIT {
  @TempDir Path folder;

  private Command withEveryOutput(String... optionsAndArguments) {
    return Built.program(folder, Troubles.class, optionsAndArguments)
        .env("XSTATS_STATSFILE", "stats.json")
        .env("XSTATS_TRACEFILE", "trace.txt")
        .env("XSTATS_PROFILEDIR", "profile")
        .env("XSTATS_TIMELINEFILE", "run.pftrace");
  }

  @Test
  void onAFullHeapBodiesRunLossesAreReportedAndRecordingResumes() {
    Outcome outcome =
        withEveryOutput("-Xmx16m", "-XX:-UseTLAB", "full-heap")
            .env("XSTATS_STATSPERIOD", "20ms")
            .run()
            .succeeded();
    assertThat(outcome.out().strip()).isEqualTo("3 2 false");
    assertThat(outcome.err())
        .containsMatch("a periodic report failed with java.lang.OutOfMemoryError");
    assertThat(outcome.err()).contains("probes lost events to java.lang.OutOfMemoryError");
    assertThat(outcome.warnings()).containsNoDuplicates();
    Project project = new Project(folder);
    assertThat(project.read("stats.json")).containsMatch("\"lostEvents\": [1-9]");
    assertThat(project.read("trace.txt")).containsMatch("Total events lost by probes: [1-9]");
    assertThat(project.read("trace.txt").split("\\(H\\) text", -1)).hasLength(1 + 2);
  }

  @Test
  void aHeapThatIsStillFullAtExitGivesAWarning() {
    Outcome outcome = withEveryOutput("-Xmx16m", "-XX:-UseTLAB", "full-at-exit").run().succeeded();
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).containsMatch("XStats warning: .*(heap was full|OutOfMemoryError)");
  }

  @Test
  void underASecurityManagerProbesRunAndTheProgramCanCount() {
    assumeTrue(Runtime.version().feature() < 24, "this JDK has no security manager");
    Outcome outcome = withEveryOutput("-Djava.security.manager", "probes").run().succeeded();
    assertThat(outcome.out().strip()).isEqualTo("1 1");
    assertThat(outcome.onlyWarning()).contains("a security manager hides settings");
  }

  @Test
  void theProgramChoosesItsLogManagerAfterItsFirstProbes() {
    String out =
        withEveryOutput("log-manager")
            .env("XSTATS_JMX", "yes")
            .env("XSTATS_TRACEFILE", "trace.txt,jfr")
            .env("XSTATS_PROFILEMETRICS", "time,cpu,alloc")
            .run()
            .quietOut();
    assertThat(out.lines().toList()).containsExactly("OwnLogManager", "false").inOrder();
  }

  @Test
  void aThreadThatEndsAfterTheShutdownKeepsNoLoaderAlive() {
    assertThat(withEveryOutput("loader").run().quietOut().strip()).isEqualTo("true 3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"row", "new-table", "gauge", "region", "mark"})
  void aProbeAfterTheLastReportGivesOneWarning(String probe) {
    assertThat(withEveryOutput("hook", probe).run().succeeded().onlyWarning())
        .contains("XSTATS_EXITHOOK=no");
  }

  @Test
  void aMessageAfterTheLastReportIsWrittenAndGivesNone() {
    assertThat(withEveryOutput("hook", "message").run().quietOut()).isEmpty();
    assertThat(new Project(folder).read("trace.txt").split("\\(H\\) late", -1)).hasLength(1 + 3);
  }
}
