package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.programs.sweep.Sweeps;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.PerfettoTrace;
import dev.xstats.it.support.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every entry point, with the stack ending at each depth and the heap full at each allocation: a
 * probe throws nothing but an overflow, each event is recorded or counted, and all works
 * afterwards.
 */
@Order(3)
@Execution(ExecutionMode.CONCURRENT)
class FailureSweepIT {
  @ParameterizedTest
  @ValueSource(strings = {"stack", "heap"})
  void noEntryPointHarmsTheProgramOrStaysBroken(String trouble, @TempDir Path folder) {
    Outcome outcome =
        new Command(
                folder,
                Built.jdk("java"),
                "-cp",
                Built.path(Built.TEST_CLASSES, Built.jarOf("org.objectweb.asm.ClassReader")),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xlog:class+init=info:init.log",
                "-Dcopied="
                    + Built.path(
                        Built.ROOT.resolve("annotations/target/classes"),
                        Built.ROOT.resolve("runtime/target/classes"),
                        Built.TEST_CLASSES),
                Sweeps.class.getName(),
                trouble,
                List.of("count", "printf", "profiled", "mark", "sourceLine"))
            .env("XSTATS_STATSFILE", "stats.json,stats.prom")
            .env("XSTATS_TRACEFILE", "trace.txt")
            .env("XSTATS_PROFILEDIR", "profile")
            .env("XSTATS_TIMELINEFILE", "run.pftrace")
            .run()
            .succeeded();

    assertThat(outcome.out().strip()).isEqualTo("swept 1.5");
    assertThat(outcome.err()).contains("XStats warning: probes lost events to ");
    assertThat(outcome.err()).doesNotContain("another writer");
    assertThat(folder.toFile().list())
        .asList()
        .containsExactly(
            "init.log", "stats.json", "stats.prom", "trace.txt", "profile", "run.pftrace");
    assertThat(new Project(folder).read("stats.json"))
        .containsMatch("(?s)\"final\": true.*\"lostEvents\": [1-9].*\"coverage\": \"partial\"");
    assertThat(PerfettoTrace.whole(folder.resolve("run.pftrace")).named("mark")).isNotEmpty();
  }
}
