package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.xstats.cli.command.Run.xstats;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import app.Working;
import dev.xstats.Trace;
import dev.xstats.annotations.Counter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class WeaveTest {
  private static final String CLASS = "app/Tracing.class";

  @TempDir Path folder;

  static class Tracing {
    static void run() {
      Trace.message('G', "a secret");
    }
  }

  /** Compiled without the processor, so it has no table. */
  static class Counting {
    @Counter
    void poll() {}
  }

  private static byte[] classFile(Class<?> type) throws IOException {
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return in.readAllBytes();
    }
  }

  private Path classes(Class<?> type) throws IOException {
    Path in = folder.resolve("in");
    Files.createDirectories(in.resolve("app"));
    Files.write(in.resolve(CLASS), classFile(type));
    Files.writeString(in.resolve("notes.txt"), "kept");
    return in;
  }

  private Path jar(String... otherEntries) throws IOException {
    Path jar = folder.resolve("in.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (String name : otherEntries) {
        ZipEntry stored = new ZipEntry(name);
        CRC32 crc = new CRC32();
        crc.update(7);
        stored.setMethod(ZipEntry.STORED);
        stored.setSize(1);
        stored.setCrc(crc.getValue());
        stored.setTime(1_000_000_000_000L);
        out.putNextEntry(stored);
        out.write(7);
      }
      out.putNextEntry(new ZipEntry(CLASS));
      out.write(classFile(Tracing.class));
    }
    return jar;
  }

  private static List<String> entries(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream()
          .map(entry -> entry.getName() + " " + entry.getMethod() + " " + entry.getTime())
          .toList();
    }
  }

  @Test
  void aFolderIsCopiedWithItsClassesWoven() throws IOException {
    Path in = classes(Tracing.class);
    Path out = folder.resolve("new/out");

    assertThat(xstats("weave", in, "-o", out))
        .isEqualTo(new Run(0, "", "xstats: wove 1 class into " + out + "\n"));
    assertThat(Files.readString(out.resolve(CLASS), ISO_8859_1))
        .contains("dev/xstats/link/Weaving");
    assertThat(Files.readString(out.resolve("notes.txt"))).isEqualTo("kept");

    assertThat(xstats("weave", in, "-o", out, "--trace-mask", "^G").status()).isEqualTo(0);
    assertThat(Files.readString(out.resolve(CLASS), ISO_8859_1)).doesNotContain("a secret");
    assertThat(Files.readAllBytes(in.resolve(CLASS))).isEqualTo(classFile(Tracing.class));
    try (Stream<Path> files = Files.walk(out)) {
      assertThat(files.count()).isEqualTo(4);
    }
  }

  @Test
  void aJarKeepsItsOtherEntriesAsTheyAre() throws IOException {
    Path in = jar("META-INF/MANIFEST.MF", "z.txt", "lib/nested.jar");
    byte[] before = Files.readAllBytes(in);
    Path out = folder.resolve("out.jar");

    assertThat(xstats("weave", in, "-o", out).err())
        .isEqualTo("xstats: wove 1 class into " + out + "\n");
    assertThat(entries(out)).isEqualTo(entries(in));
    assertThat(Files.readAllBytes(in)).isEqualTo(before);
    try (FileSystem woven = FileSystems.newFileSystem(out)) {
      assertThat(Files.readString(woven.getPath(CLASS), ISO_8859_1))
          .contains("dev/xstats/link/Weaving");
    }

    Path again = folder.resolve("again.jar");
    assertThat(xstats("weave", out, "-o", again).err()).contains("wove 0 classes");
    assertThat(Files.readAllBytes(again)).isEqualTo(Files.readAllBytes(out));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aFileThatIsReplacedKeepsItsPermissions() throws IOException {
    Path classes = classes(Tracing.class);
    Path jar = jar();
    Set<PosixFilePermission> narrow = PosixFilePermissions.fromString("r--r-----");
    List<Path> outputs =
        Stream.of("out.jar", "out/" + CLASS, "out/notes.txt").map(folder::resolve).toList();
    for (Path output : outputs) {
      Files.createDirectories(output.getParent());
      Files.setPosixFilePermissions(Files.createFile(output), narrow);
    }

    xstats("weave", jar, "-o", folder.resolve("out.jar"));
    xstats("weave", classes, "-o", folder.resolve("out"));

    for (Path output : outputs) {
      assertThat(Files.size(output)).isGreaterThan(0);
      assertThat(Files.getPosixFilePermissions(output)).isEqualTo(narrow);
    }
  }

  @Test
  void aSignatureIsDroppedWithAWarning() throws IOException {
    Path out = folder.resolve("out.jar");

    Run run =
        xstats(
            "weave", jar("META-INF/MANIFEST.MF", "META-INF/KEY.SF", "META-INF/key.rsa"), "-o", out);

    assertThat(run.status()).isEqualTo(0);
    assertThat(run.err()).containsMatch("warning: .*in.jar is signed.*sign it again");
    assertThat(entries(out)).hasSize(2);
  }

  @Test
  void aClassThatCannotBeWovenStopsEverything() throws IOException {
    Path in = classes(Counting.class);
    Path out = folder.resolve("out");

    Run run = xstats("weave", in, "-o", out);
    Files.writeString(in.resolve(CLASS), "text");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err())
        .containsMatch(
            "Tracing.class, method poll, line \\d+ cannot be woven: its table .*CountingStats is missing");
    assertThat(xstats("weave", in, "-o", out).err()).contains("is damaged");
    assertThat(Files.exists(out)).isFalse();
  }

  @Test
  void theInputIsNeverTheOutput() throws IOException {
    Path in = classes(Tracing.class);
    Path jar = jar();
    Path link = Files.createSymbolicLink(folder.resolve("link"), in);
    for (Path out : List.of(in, in.resolve("sub"), folder, link, jar)) {
      assertWithMessage(out.toString()).that(xstats("weave", in, "-o", out).status()).isEqualTo(2);
    }
    assertThat(xstats("weave", jar, "-o", jar).status()).isEqualTo(2);

    Path out = Files.createDirectory(folder.resolve("out"));
    Files.createSymbolicLink(out.resolve("app"), in.resolve("app"));
    assertThat(xstats("weave", in, "-o", out).err()).contains("linked into the input");
    assertThat(Files.readAllBytes(in.resolve(CLASS))).isEqualTo(classFile(Tracing.class));
  }

  @Test
  void aPatternProfilesAllButTrivialMethodsAndASecondRunAddsTheRest() throws IOException {
    Path in = classes(Working.class);
    Path out = folder.resolve("out");
    Path all = folder.resolve("all");

    assertThat(xstats("weave", in, "-o", out, "--profile", "app.Work*").status()).isEqualTo(0);
    assertThat(xstats("weave", out, "-o", all, "--profile", "**", "--all-methods").status())
        .isEqualTo(0);

    assertThat(regionsIn(all.resolve("app/Tracing$XStatsRegions.class")))
        .containsExactly("sum(int[])");
    assertThat(regionsIn(all.resolve("app/Tracing$XStatsRegions2.class")))
        .containsExactly("<init>()", "size()", "clamp(int)");
  }

  @Test
  void aPatternMayPickMethodsAndOneNamedInFullIsNeverTooTrivial() throws IOException {
    Path in = classes(Working.class);
    Path out = folder.resolve("out");

    assertThat(xstats("weave", in, "-o", out, "--profile", "**::s*,app.Working::clamp").status())
        .isEqualTo(0);
    assertThat(regionsIn(out.resolve("app/Tracing$XStatsRegions.class")))
        .containsExactly("sum(int[])", "clamp(int)");
    assertThat(xstats("weave", in, "-o", folder.resolve("none"), "--profile", "**::som").err())
        .containsMatch("no method in .* matches '\\*\\*::som'");
  }

  private static List<String> regionsIn(Path holder) throws IOException {
    return Pattern.compile("Working\\.([^(\\x00-\\x1f]+\\([^)]*\\))")
        .matcher(Files.readString(holder, ISO_8859_1))
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  @Test
  void aPatternThatMatchesNothingIsRefused() throws IOException {
    Path in = classes(Working.class);

    assertThat(xstats("weave", in, "-o", folder.resolve("out"), "--profile", "*").err())
        .containsMatch("no class in .* matches '\\*'");
    assertThat(xstats("weave", in, "-o", folder.resolve("out"), "--profile", "[a").err())
        .contains("is not a class name");
  }

  @Test
  void otherInputIsNamed() throws IOException {
    Path out = folder.resolve("out.jar");
    Path truncated =
        Files.write(folder.resolve("cut.jar"), Arrays.copyOf(Files.readAllBytes(jar()), 99));

    assertThat(xstats("weave", truncated, "-o", out))
        .isEqualTo(new Run(1, "", "xstats: " + truncated + ": neither a folder nor a whole jar\n"));
    assertThat(xstats("weave", folder.resolve("none"), "-o", out).err()).contains("no such file");
    assertThat(xstats("weave", jar(), "-o", out, "--trace-mask", "G7").err()).contains("a mask is");
  }
}
