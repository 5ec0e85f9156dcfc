package dev.xstats.output;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.xstats.config.Job;
import dev.xstats.config.Rotation;
import dev.xstats.host.ThisProcess;
import dev.xstats.model.Metric;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OwnershipTest {
  private static final Job JOB = new Job(0, 1);
  private static final LockFile.Locker NO_LOCKS = (file, shared) -> LockFile.Attempt.UNSUPPORTED;

  @TempDir Path folder;

  private Outputs open(String name, String text) {
    Outputs outputs = new Outputs(JOB);
    outputs.openStats(List.of(folder.resolve(name).toString()), "", new FixedReport(text));
    outputs.writeText(text);
    return outputs;
  }

  private List<String> files() {
    return List.of(folder.toFile().list());
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  @ParameterizedTest
  @ValueSource(strings = {".txt", ".txt.gz", ".json", ".prom"})
  void aNameIsHeldUntilItsWriterEndsAndNothingIsLeftBehind(String extension) {
    Outputs first = open("s" + extension, "first");
    open("s" + extension, "second").close();
    first.close();
    open("s" + extension, "third").close();
    assertThat(files()).containsExactly("s" + extension, "s-pid" + ThisProcess.pid() + extension);
  }

  @Test
  void aTimelineAndAProfileCanBeWrittenAgainOnceReleased() throws IOException {
    for (int run = 0; run < 2; run++) {
      TimelineFile.open(folder.resolve("t.pftrace").toString(), JOB, Rotation.NONE).close();
      ProfileFolder profile = ProfileFolder.open(folder.toString(), JOB, false);
      profile.release();
      profile.write(Metric.TIME, 0, out -> out.write("late"));
    }
    assertThat(files()).containsExactly("t.pftrace", "profile.0.0.0");
  }

  @Test
  void aWriterThatHasEndedLeavesTheNextOwnersFilesAlone() throws IOException {
    for (String name : List.of("s.txt", "s.json")) {
      Outputs ended = open(name, "first");
      ended.close();
      Outputs owner = open(name, "second");
      ended.writeReport(new FixedReport("late\n"));
      assertThat(read(name)).doesNotContain("late");
      owner.close();
      ended.writeReport(new FixedReport("late\n"));
      assertThat(read(name)).contains("late");
    }
    ProfileFolder ended = ProfileFolder.open(folder.toString(), JOB, false);
    ended.release();
    ProfileFolder owner = ProfileFolder.open(folder.toString(), JOB, false);
    assertThrows(IOException.class, () -> ended.write(Metric.TIME, 0, out -> out.write("late")));
    owner.release();
    assertThat(files()).containsExactly("s.txt", "s.json");
  }

  @Test
  void aLinkAndItsTargetAreOneFile() throws IOException {
    Files.createSymbolicLink(folder.resolve("b.json"), Path.of("c.json"));
    Files.createSymbolicLink(folder.resolve("a.json"), Path.of("b.json"));
    Outputs first = open("a.json", "first");
    open("c.json", "second").close();
    first.close();
    assertThat(read("c.json")).contains("first");
    assertThat(Files.isSymbolicLink(folder.resolve("b.json"))).isTrue();
  }

  @Test
  void whatAKilledWriterLeftHoldsNothingAndIsRemoved() throws IOException {
    Files.writeString(folder.resolve("s.json"), new FixedReport("killed").asJson(false));
    Files.createFile(folder.resolve(".s.json.lock"));
    Files.writeString(folder.resolve(".s.json.tmp"), "{");
    open("s.json", "next").close();
    assertThat(read("s.json")).contains("next");
    assertThat(files()).containsExactly("s.json");
  }

  @Test
  void aFileThatCanHaveNoSiblingIsHeldAndReplacedInPlace() throws IOException {
    Files.createDirectory(folder.resolve(".s.json.lock"));
    Path file = folder.resolve("s.json");
    try (FileClaim claim = FileClaim.take(file)) {
      claim.replace(out -> out.write("the first, longer".getBytes(UTF_8)));
      claim.replace(out -> out.write("second".getBytes(UTF_8)));
      assertThat(FileClaim.take(file)).isNull();
    }
    assertThat(read("s.json")).isEqualTo("second");
  }

  @Test
  void aReplacementThatFailsKeepsTheLastWholeFile() throws IOException {
    Path file = Files.writeString(folder.resolve("s.json"), "whole");
    try (FileClaim claim = FileClaim.take(file)) {
      FileClaim.Content failing =
          out -> {
            out.write('{');
            throw new IOException("No space left on device");
          };
      assertThrows(IOException.class, () -> claim.replace(failing));
    }
    assertThat(read("s.json")).isEqualTo("whole");
    assertThat(files()).containsExactly("s.json");
  }

  @Test
  void aLockOnAFileThatWasRemovedMeanwhileIsTakenAgain() throws IOException {
    Path path = Files.createFile(folder.resolve(".lock"));
    AtomicBoolean isFirstTry = new AtomicBoolean(true);
    LockFile lock =
        LockFile.acquire(
            path,
            (file, shared) -> {
              if (isFirstTry.getAndSet(false)) {
                path.toFile().delete();
              }
              return LockFile.tryLock(file, shared);
            });
    assertThat(files()).containsExactly(".lock");
    lock.close();
    assertThat(files()).isEmpty();
  }

  @Test
  void withNoLocksTheFileNamesItsHolder() throws IOException {
    Path path = Files.writeString(folder.resolve(".lock"), ThisProcess.signature());
    assertThat(LockFile.acquire(path, NO_LOCKS)).isNull();
    Files.writeString(path, ThisProcess.signature().replaceFirst(" \\d+ ", " 1 "));
    try (LockFile lock = LockFile.acquire(path, NO_LOCKS)) {
      assertThat(read(".lock")).isEqualTo(ThisProcess.signature());
      assertThat(lock.draftSuffix()).matches("\\.\\p{XDigit}+\\.tmp");
    }
    assertThat(files()).isEmpty();
  }

  @Test
  void aRefusedRenameIsTriedAgainButNotForEver() throws IOException {
    AtomicInteger tries = new AtomicInteger();
    IoAction refusedTwice =
        () -> {
          if (tries.incrementAndGet() <= 2) {
            throw new AccessDeniedException("s.json");
          }
        };
    Draft.retry(Draft.RENAME_TRIES, refusedTwice);
    assertThat(tries.getAndSet(0)).isEqualTo(3);
    assertThrows(AccessDeniedException.class, () -> Draft.retry(2, refusedTwice));
  }
}
