package dev.xstats.output;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.config.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricFilesTest {
  @TempDir Path folder;

  private Outputs open() {
    Outputs outputs = new Outputs(new Job(0, 1));
    outputs.openStats(List.of(folder.resolve("s.PROM").toString()), "banner", new FixedReport(""));
    return outputs;
  }

  @Test
  void aFileIsItsWritersUntilTheLastReportAndTakesNoText() throws IOException {
    String other = "s-pid" + ProcessHandle.current().pid() + ".PROM";
    Outputs first = open();
    open();
    assertThat(folder.toFile().list()).asList().containsAtLeast("s.PROM", other);
    first.writeText("a message\n");
    first.end(new FixedReport("text"));
    assertThat(Files.readString(folder.resolve("s.PROM")))
        .matches("# XStats final: pid .*\n# XStats version .+\n");
    open();
    assertThat(Files.readString(folder.resolve("s.PROM"))).startsWith("# XStats running");
  }
}
