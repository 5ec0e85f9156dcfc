package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which files {@code pprof} reads. */
class PprofFilesTest {
  private static final String PROFILE = Profiles.of("f: 1 0 5 5");

  @TempDir Path folder;

  private void write(String... names) throws IOException {
    for (String name : names) {
      Files.writeString(folder.resolve(name), PROFILE);
    }
  }

  private static List<String> threads(Run run) {
    return Profiles.titles(run).stream()
        .filter(title -> title.startsWith("NODE"))
        .map(title -> title.replaceAll("[A-Z :]", ""))
        .toList();
  }

  @Test
  void takesAFolderAPrefixFilesOrAPattern() throws IOException {
    write("profile.0.0.0", "profile.1.0.0", "stats.txt");
    Run whole = Run.pprof("", folder);
    assertThat(whole.err()).isEmpty();
    assertThat(threads(whole)).containsExactly("0;0;0", "1;0;0").inOrder();
    assertThat(Run.pprof("-f", folder.resolve("profile"))).isEqualTo(whole);
    assertThat(Run.pprof("", folder.resolve("profile.%.0.0"))).isEqualTo(whole);
    assertThat(Run.pprof("", folder.resolve("profile.1.0.0"), folder.resolve("profile.0.0.0")))
        .isEqualTo(whole);
    Files.delete(folder.resolve("profile.1.0.0"));
    Files.write(folder.resolve("profile.1.0.0.gz"), Traces.gzip(PROFILE));
    assertThat(Run.pprof("", folder)).isEqualTo(whole);
  }

  @Test
  void takesOtherNames() throws IOException {
    write("run.2.0.0.0", "run.2.0.0.1", "saved.txt");
    assertThat(threads(Run.pprof("-f run.2", folder))).containsExactly("0;0;0", "0;0;1");
    assertThat(threads(Run.pprof("", folder.resolve("saved.txt")))).containsExactly("0;0;0");
  }

  @Test
  void readsPastGapsAndSaysWhereTheyAre() throws IOException {
    write("profile.0.0.0", "profile.0.0.2", "profile.0.2.0", "profile.10.0.0", "profile.2.0.0");
    write("profile.0.0.0.bak");
    Run run = Run.pprof("", folder);
    assertThat(threads(run))
        .containsExactly("0;0;0", "0;0;2", "0;2;0", "2;0;0", "10;0;0")
        .inOrder();
    assertThat(run.err())
        .contains("at profile.0.0.1, profile.0.1.0, profile.1.0.0, profile.3.0.0\n");
    assertThat(run.err()).contains("NODE.CONTEXT.THREAD: profile.0.0.0.bak\n");
    Run byPattern = Run.pprof("", folder.resolve("profile.%.0.0"));
    assertThat(threads(byPattern)).containsExactly("0;0;0", "2;0;0", "10;0;0").inOrder();
    assertThat(byPattern.err()).endsWith("the first at " + folder.resolve("profile.1.0.0") + "\n");
  }

  @Test
  void keepsToTheNodesGiven() throws IOException {
    write("profile.0.0.0", "profile.1.0.0", "profile.2.0.0", "profile.2.0.1");
    Run run = Run.pprof("2 0 2", folder);
    assertThat(threads(run)).containsExactly("2;0;0", "2;0;1", "0;0;0").inOrder();
    assertThat(run.err()).isEmpty();
    assertThat(Run.pprof("7", folder))
        .isEqualTo(new Run(1, "", "xstats: there is no profile of node 7\n"));
  }

  @Test
  void prefersTimeAmongSeveralMetrics() throws IOException {
    Profiles.write(folder.resolve("MULTI__A"), Profiles.of("a: 1 0 1 1"));
    assertThat(Profiles.names(Run.pprof("", folder))).containsExactly("a");
    Profiles.write(folder.resolve("MULTI__B"), Profiles.of("b: 1 0 1 1"));
    assertThat(Run.pprof("", folder).status()).isEqualTo(1);
    Profiles.write(folder.resolve("MULTI__TIME"), Profiles.of("t: 1 0 1 1"));
    Run run = Run.pprof("", folder);
    assertThat(Profiles.names(run)).containsExactly("t");
    assertThat(run.err()).contains(folder.resolve("MULTI__B").toString());
  }

  @Test
  void refusesFilesOfDifferentRuns() throws IOException {
    Path one = Profiles.write(folder.resolve("one"), PROFILE);
    Path two = Profiles.write(folder.resolve("two"), PROFILE, PROFILE.replace("TIME", "BYTES"));
    assertThat(Run.pprof("", one, two).err()).contains("are profiles of the same thread");
    Run mixed = Run.pprof("", two);
    assertThat(mixed.status()).isEqualTo(1);
    assertThat(mixed.err()).contains("profile.1.0.0: is templated_functions_MULTI_BYTES, but");
  }

  @Test
  void writesToAFileButNeverOverItsInput() throws IOException {
    write("profile.0.0.0");
    Path report = folder.resolve("report.txt");
    assertThat(Run.pprof("-o", report, folder)).isEqualTo(new Run(0, "", ""));
    assertThat(Files.readString(report)).isEqualTo(Run.pprof("", folder).out());
    assertThat(Run.pprof("-o", folder.resolve("profile.0.0.0"), folder).status()).isEqualTo(2);
  }

  @Test
  void saysWhenThereIsNothingToRead() {
    for (Path input : List.of(folder, folder.resolve("absent"), folder.resolve("p.%"))) {
      Run run = Run.pprof("", input);
      assertThat(run.status()).isEqualTo(1);
      assertThat(run.out()).isEmpty();
      assertThat(run.err()).contains(input.toString());
    }
  }

  @Test
  void looksInProfiledirOrElseInTheCurrentFolder() throws Exception {
    Profiles.write(folder, Profiles.of("here: 1 0 1 1"));
    Profiles.write(folder.resolve("sub"), Profiles.of("there: 1 0 1 1"));
    assertThat(listInOwnJvm("")).isEqualTo("Reading Profile files in profile.*\nhere\n");
    assertThat(listInOwnJvm("sub")).isEqualTo("Reading Profile files in sub/profile.*\nthere\n");
  }

  private String listInOwnJvm(String profileDir) throws IOException, InterruptedException {
    return Jvm.run(folder, Map.of("PROFILEDIR", profileDir), Main.class, "pprof", "-l");
  }

  @Test
  void aNumberWithASlashIsAFolder() {
    assertThat(Run.pprof("4711/").err()).contains("4711/: no such file or folder");
  }
}
