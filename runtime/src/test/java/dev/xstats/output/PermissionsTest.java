package dev.xstats.output;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xstats.config.Job;
import dev.xstats.config.Rotation;
import dev.xstats.event.EventHistory;
import dev.xstats.event.Pipeline;
import dev.xstats.event.ThreadNames;
import dev.xstats.event.TimelineProbes;
import dev.xstats.host.ThisProcess;
import dev.xstats.model.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A file that is replaced by a rename stays open to those it was open to, and to no others. */
@DisabledOnOs(OS.WINDOWS)
class PermissionsTest {
  private static final Job JOB = new Job(0, 1);

  @TempDir Path folder;

  private static Path restrict(Path file, String permissions) throws IOException {
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(permissions));
  }

  private static String permissionsOf(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }

  private static void report(Path file) {
    Outputs outputs = new Outputs(JOB);
    outputs.openStats(List.of(file.toString()), "", new FixedReport("first"));
    outputs.end(new FixedReport("last"));
  }

  @ParameterizedTest
  @CsvSource({"s.json, rw-------", "s.prom, rw-rw-rw-", "s.json.gz, r--r-----"})
  void aReportKeepsThem(String name, String permissions) throws IOException {
    Path file = restrict(Files.createFile(folder.resolve(name)), permissions);
    report(file);
    assertThat(Files.size(file)).isGreaterThan(0);
    assertThat(permissionsOf(file)).isEqualTo(permissions);
  }

  @Test
  void aNewReportHasThoseOfAnyNewFile() throws IOException {
    report(folder.resolve("s.json"));
    assertThat(permissionsOf(folder.resolve("s.json")))
        .isEqualTo(permissionsOf(Files.createFile(folder.resolve("other"))));
  }

  @Test
  void rootKeepsTheOwnerAndTheGroup() throws IOException {
    Path file = Files.createFile(folder.resolve("s.prom"));
    assumeTrue(Files.getAttribute(file, "unix:uid").equals(0), "needs root");
    Files.setAttribute(file, "unix:uid", 4321);
    Files.setAttribute(file, "unix:gid", 8765);
    report(file);
    assertThat(Files.size(file)).isGreaterThan(0);
    assertThat(Files.readAttributes(file, "unix:uid,gid"))
        .containsExactly("uid", 4321, "gid", 8765);
  }

  @ParameterizedTest
  @CsvSource({"t.pftrace", "t.pftrace.gz"})
  void aRingsDumpKeepsThem(String name) throws IOException {
    Path file = restrict(Files.createFile(folder.resolve(name)), "rw-r-----");
    TimelineFile timeline = TimelineFile.open(file.toString(), JOB, Rotation.NONE);
    ThreadNames threads = new TimelineProbes(new Pipeline(1 << 16, false), 0).threadNames();
    timeline.replace(
        new TimelineEncoder(
            new TimelineEncoder.Header(ThisProcess.origin(0, 1), TimeOrigin.now(), true, 0, 0),
            threads),
        new EventHistory.Contents(List.of(), 0, 0),
        0);
    timeline.close();
    assertThat(Files.size(file)).isGreaterThan(0);
    assertThat(permissionsOf(file)).isEqualTo("rw-r-----");
    assertThat(folder.toFile().list()).asList().containsExactly(name);
  }

  @Test
  void aProfileKeepsThemAndItsDraftIsPrivate() throws IOException {
    ProfileFolder profile = ProfileFolder.open(folder.toString(), JOB, false);
    profile.write(Metric.TIME, 0, out -> out.write("first"));
    Path file = restrict(folder.resolve("profile.0.0.0"), "rw-r-----");
    profile.write(
        Metric.TIME, 0, out -> out.write(permissionsOf(folder.resolve(".profile.0.0.draft.tmp"))));
    profile.release();
    assertThat(permissionsOf(file)).isEqualTo("rw-r-----");
    assertThat(Files.readString(file)).isEqualTo("rw-------");
  }
}
