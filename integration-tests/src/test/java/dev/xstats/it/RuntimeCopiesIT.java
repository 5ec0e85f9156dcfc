package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.it.support.Built;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import dev.xstats.it.support.Xstats;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands on the files of two copies of the runtime in one process, as shading gives. */
class RuntimeCopiesIT {
  private static final String TWICE =
      """
      import java.net.*;
      import java.nio.file.Path;

      class Twice {
        public static void main(String[] args) throws Exception {
          URL[] urls = {Path.of("out").toUri().toURL(), Path.of(args[0]).toUri().toURL()};
          for (int copy = 0; copy < 2; copy++) {
            var main = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader())
                .loadClass("app.Conduit").getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) args);
          }
        }
      }
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void runTwoCopies() throws IOException {
    Files.createDirectory(folder.resolve("run"));
    Project project = new Project(folder).withSources("src").write("src/Twice.java", TWICE);
    project.write("src/app/Conduit.java", Project.CONDUIT).javac().quietOut();
    project
        .run(
            "java",
            "-Dxstats.statsfile=run/stats.json",
            "-Dxstats.profiledir=run/profile",
            "-Dxstats.timelinefile=run/run.pftrace",
            "-cp",
            "out",
            "Twice",
            Built.RUNTIME)
        .succeeded();
  }

  @Test
  void summaryAddsBothToOneRank() {
    String summary = Xstats.run("summary", folder.resolve("run")).succeeded().out();

    assertThat(summary).contains("Ranks: 1 of 1");
    assertThat(summary).containsMatch("POLL +count +4\n");
  }

  @Test
  void reportTakesEveryFileOfBoth() throws IOException {
    Path page = folder.resolve("report.html");

    Outcome outcome = Xstats.run("report", "-o", page, folder.resolve("run"));

    assertThat(outcome.succeeded().err()).doesNotContain("warning");
    String packed = Files.readString(page).split("application/gzip\">", -1)[1].split("<", -1)[0];
    try (InputStream data =
        new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(packed)))) {
      String json = new String(data.readAllBytes(), UTF_8).replace("\"", "");
      assertThat(json).contains("name:POLL,description:cnt,unit:,coverage:full,count:4}");
      assertThat(json).contains("spans:[{name:0,calls:4,");
      assertThat(json).contains("name:app.Conduit.poll(),calls:4.0,");
    }
  }

  @Test
  void aCopyOfOneReportIsNotAddedToIt(@TempDir Path twice) throws IOException {
    Files.copy(folder.resolve("run/stats.json"), twice.resolve("a.json"));
    Files.copy(folder.resolve("run/stats.json"), twice.resolve("b.json"));

    Outcome outcome = Xstats.run("summary", twice);

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("rank 0");
  }
}
