package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.support.Built;
import dev.xstats.it.support.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class SampleIT {
  @TempDir Path folder;

  @Test
  void theHeatSampleReportsItsTrafficAndComputesTheSameWithout() {
    Project project = new Project(folder);
    String alone = project.run("java", "-jar", Built.SAMPLES, 1, 100).quietOut();
    String report =
        project.run("java", "-Dxstats.statsfile=stdout", "-jar", Built.SAMPLES, 4, 100).quietOut();
    assertThat(alone).startsWith("After 100 steps: total heat 1000.000");
    assertThat(report).contains(alone);
    assertThat(report)
        .contains(
            "Total puts:                   800  avg/min/max/total sz = 512.000/512/512/409600\n");
    assertThat(report).containsMatch("GET: +3 .*/92160\n.*GET_LOCAL: +1 ");
    assertThat(report).containsMatch("BARRIER_WAIT: +804 ");
    assertThat(report).containsMatch("AM_REPLY cnt: +803\n");
  }
}
