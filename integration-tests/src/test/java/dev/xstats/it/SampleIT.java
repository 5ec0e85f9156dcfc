package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleIT {
  @TempDir Path folder;

  @Test
  void theTraceOfTwoRanksBlamesTheProgramsLines() {
    new Command(
            folder,
            Built.jdk("java"),
            "-cp",
            Built.SAMPLES,
            "dev.xstats.samples.heat.HeatOnRanks",
            2,
            20)
        .env("XSTATS_TRACEFILE", "heat/trace-%.txt")
        .run()
        .quietOut();
    String report =
        new Command(folder, Built.ROOT.resolve("xstats"), "trace", "-report", "PUT", "heat")
            .run()
            .quietOut();
    String source =
        new Project(Built.ROOT).read("samples/src/main/java/dev/xstats/samples/heat/Heat.java");
    List<String> lines = source.lines().toList();
    List<String> shifts =
        IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).contains("team.shift("))
            .mapToObj(i -> "Heat.java " + (i + 1) + " GLOBAL 512 B 512 B 512 B 20.00 K 40")
            .toList();
    assertThat(shifts).hasSize(2);
    assertThat(report.lines().skip(4).map(line -> line.replaceAll(" +", " ")).toList())
        .isEqualTo(shifts);
  }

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
