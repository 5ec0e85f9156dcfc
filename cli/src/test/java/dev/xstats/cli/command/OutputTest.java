package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the commands have in common: a run's folder, and {@code -o}. */
class OutputTest {
  @TempDir Path run;
  @TempDir Path results;

  @BeforeEach
  void writeARun() throws IOException {
    Reports.rank(0, 1).with(Reports.counter("PUT", 1)).in(run);
    Profiles.write(run, Profiles.of("main: 1 0 5 5"));
    Traces.write(run, Traces.ofEvents("[A.java:7] (P) PUT: sz = 9"));
    Timelines.writeJob(run);
  }

  @ParameterizedTest
  @ValueSource(strings = {"summary", "pprof", "timeline", "report"})
  void makesMissingFoldersAndCompressesByName(String command) throws IOException {
    Path plain = results.resolve("plain");
    Path packed = results.resolve("new/folder/result.gz");
    assertThat(Run.xstats(command, run, "-o", plain)).isEqualTo(new Run(0, "", ""));
    assertThat(Run.xstats(command, run, "-o", packed)).isEqualTo(new Run(0, "", ""));
    try (InputStream in = new GZIPInputStream(Files.newInputStream(packed))) {
      assertThat(new String(in.readAllBytes(), UTF_8).equals(Files.readString(plain))).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"summary", "env", "trace", "pprof", "timeline", "report"})
  void aDashIsStdout(String command) throws IOException {
    Path file = results.resolve("result");
    assertThat(Run.xstats(command, run, "-o", file).status()).isEqualTo(0);
    assertThat(Run.xstats(command, run, "-o", "-").out().equals(Files.readString(file))).isTrue();
  }

  @Test
  void whatIsNotTextIsRefusedADash() {
    for (Run refused :
        List.of(
            Run.xstats("timeline", run, "--to", "perfetto", "-o", "-"),
            Run.xstats("timeline", run, "--to", "projections", "-o", "-"),
            Run.xstats("weave", results, "-o", "-"))) {
      assertThat(refused.status()).isEqualTo(2);
      assertThat(refused.err()).contains("to write");
    }
  }

  @Test
  void aBadOutputIsFoundBeforeAnythingIsRead() throws IOException {
    Path damaged = Files.writeString(run.resolve("profile.0.0.0"), "nonsense\n");
    for (String command : List.of("report", "pprof")) {
      assertThat(Run.xstats(command, run, "-o", results))
          .isEqualTo(new Run(1, "", "xstats: cannot write " + results + ": it is a folder\n"));
      assertThat(Run.xstats(command, run, "-o", damaged.resolve("a")).err())
          .endsWith(damaged + " is not a folder\n");
    }
  }

  @Test
  void onlyFilesThatNoRunLeavesArePassedOverAloud() throws IOException {
    Timelines.set(run, Timelines.STS, "PROJECTIONS-RECORD\n");
    for (String name : List.of("page.html", "gc.0.log", "empty.pftrace", ".hidden")) {
      Files.writeString(run.resolve(name), "");
    }
    Files.createDirectory(run.resolve("old"));
    assertThat(Run.xstats("summary", run).err())
        .endsWith("as not JSON reports: .hidden, empty.pftrace, gc.0.log, old/\n");
  }

  @Test
  void theTableOfAStaticProfileIsAnInputToo() throws IOException {
    Path table = Files.writeString(run.resolve("profile.ftab"), "app.dep\n");
    assertThat(Run.xstats("pprof", run, "-o", table).err()).contains("would overwrite");
  }

  @Test
  void onlyTheTraceCommandMissesRowEvents() throws IOException {
    Traces.write(run, Traces.ofEvents());
    assertThat(Run.xstats("report", run, "-o", results.resolve("a.html")).err()).isEmpty();
    assertThat(Run.trace("--rows", run).err()).contains("no row events");
  }

  @Test
  void traceTellsOfItsRowsOptionOnlyIfItWouldShowNothing() throws IOException {
    String retry = "[A.java:1] (H) RETRY";
    Traces.write(run, Traces.ofEvents(retry));
    assertThat(Run.xstats("trace", run).err()).contains("--rows shows");
    assertThat(Run.trace("--rows", run).err()).isEmpty();

    Traces.write(run, Traces.ofEvents(retry, "[A.java:2] (P) PUT: sz = 8"));
    assertThat(Run.xstats("trace", run).err()).isEmpty();
  }
}
