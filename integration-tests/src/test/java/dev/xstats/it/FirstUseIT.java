package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.programs.FirstUse;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Project;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Trouble at the first call of a woven probe harms neither that call nor any later one. */
@Execution(ExecutionMode.CONCURRENT)
class FirstUseIT {
  @ParameterizedTest
  @CsvSource({"stack, 10", "heap, 10", "loading, 46"})
  void recordingResumesAfterTroubleWith(String trouble, int trials, @TempDir Path folder) {
    List<String> figures =
        Built.program(
                folder,
                FirstUse.class,
                "-Xss256k",
                "-Xmx16m",
                "-XX:+UseSerialGC",
                "-Dxstats.profiledir=profile",
                "-Dxstats.tracefile=trace.txt",
                trouble)
            .run()
            .succeeded()
            .out()
            .lines()
            .toList();

    assertThat(figures).isEqualTo(Collections.nCopies(trials, "[3, 2, 1, 1, 0]"));
    assertThat(String.join("", new Project(folder).contents("profile").values()))
        .contains("\"reading\" " + 2 * trials + " ");
  }
}
