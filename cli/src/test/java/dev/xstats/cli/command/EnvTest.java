package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.cli.command.Reports.rank;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EnvTest {
  @TempDir Path folder;

  @Test
  void foldsRunsOfEqualRanksAndStarsDifferences() {
    for (int rank = 0; rank < 12; rank++) {
      Reports report = rank(rank, 12).on(rank < 8 ? "alpha" : "beta");
      report.setting("Eager limit:", rank == 2 ? "1234567-b" : "1234567-a");
      (rank == 11 ? report.setting("Hostname", "two\nlines") : report).in(folder);
    }
    assertThat(Run.xstats("env", folder))
        .isEqualTo(
            new Run(
                0,
                """
                Task     0-  11:Library: XStats 0.1.0
                Task *   0-   7:Hostname: alpha
                Task *   8-  11:Hostname: beta
                Task     0-  11:Job ID: NOT SET
                Task     0-  11:Number of Tasks: 12
                Task     0-  11:Number of Nodes: 2
                Task *   0-   7:Number of Tasks per Node: 8
                Task *   8-  11:Number of Tasks per Node: 4
                Task     0-  11:Current Directory: /run
                Task     0-  11:Command Line: app.Main
                Task     0-  11:JVM: VM
                Task     0-  11:Processors: 2
                Task     0-  11:Maximum Heap (Bytes): 99
                Task     0-  11:Statistics Mask in Force: all
                Task     0-  11:Trace Mask in Force: none
                Task *   0-   1:Eager limit: 1234567-a
                Task *   2-   2:Eager limit: 1234567-b
                Task *   3-  11:Eager limit: 1234567-a
                Task *   0-  10:Hostname: NA
                Task *  11-  11:Hostname: two\\nlines
                --------------------End of MPI Environment Report-------------------------
                """,
                ""));
  }

  @Test
  void aMissingRankEndsARunAndIsNoDifference() {
    rank(0, 3).in(folder);
    rank(2, 3).in(folder);
    Run run = Run.xstats("env", folder);
    assertThat(run.out()).contains("Task     0-   0:JVM: VM\nTask     2-   2:JVM: VM\n");
    assertThat(run.out()).contains("Number of Nodes: NA\n");
    assertThat(run.err()).endsWith("missing: 1\n");
  }
}
