package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import dev.xstats.it.support.ReportSchema;
import dev.xstats.it.support.Xstats;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The matching sample on four ranks under Open MPI, as the manual runs it. */
class MpiIT {
  @TempDir Path folder;

  private String sample(Object... arguments) {
    Outcome outcome =
        new Command(folder, Built.ROOT.resolve("samples/mpi"), List.of(arguments))
            .env("MPI_LISTEN", "loopback")
            .run();
    assumeFalse(
        outcome.err().contains("cannot keep mpirun on loopback") && System.getenv("CI") == null,
        "needs a network namespace");
    return outcome.succeeded().out();
  }

  private Outcome gate(String run) {
    return new Command(
            folder, Built.ROOT.resolve("xstats"), "diff", "--fail-above", "5%", "base", run)
        .run();
  }

  @Test
  void theGateFailsOnMoreSendsAndPassesOnARepeat() {
    Built.needProgram("mpirun");
    String out = sample("base");
    // After the warm-up, 20 shifts of two blocks and a checksum; rank 0 also takes three results.
    assertThat(out)
        .contains(
            """
            Match: sends = 60
            Match: sendsComplete = 60
            Match: sendWaitsComplete = 60
            Match: recvs = 63
            Match: recvWaitsComplete = 63
            Match: earlyArrivals = 30
            Match: earlyArrivalsMatched = 30
            Match: lateArrivals = 33
            Match: unorderedMsgs = 20
            Match: buffer_mem_hwmark = 8200
            """);
    assertThat(Xstats.cells(out))
        .containsAtLeast(
            "The ranks saw a total of " + 22 * 2 * 512 * (1 + 2 + 3 + 4),
            "Ranks: 4 of 4",
            "SENDS count 243 60 60.75 61 1 0.4%",
            "LATE_ARRIVALS count 123 30 30.75 33 0 7.3%",
            "Task 0- 3:Number of Tasks: 4",
            "Task 0- 3:Message Eager Limit (Bytes): 1024")
        .inOrder();
    assertThat(
            ReportSchema.check(new Project(folder).read("base/stats-3.json"))
                .get("jobId")
                .isString())
        .isTrue();

    sample("repeat");
    assertThat(gate("repeat").quietOut()).startsWith("No figure changed.\n");

    sample("more", 3);
    Outcome more = gate("more");
    assertThat(more.status()).isEqualTo(1);
    assertThat(Xstats.cells(more.out())).contains("SENDS count 243 323 +32.9% FAIL");
  }
}
