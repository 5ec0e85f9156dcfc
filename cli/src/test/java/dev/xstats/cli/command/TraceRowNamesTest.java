package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rows of one name in two tables. */
class TraceRowNamesTest {
  @TempDir Path folder;

  @Test
  void eachTableHasItsOwnReportAndCanBeAskedFor() throws IOException {
    Path trace =
        Files.writeString(
            folder.resolve("t.txt"),
            """
        0> XSTATS_TRACEMASK: HN
        0> XStats row: GET of app.Cache
        0(1) 0.1s> [A.java:1] (H) GET
        0> XStats row: GET of app.Store
        0(1) 0.2s> [B.java:2] (H) GET
        0> XStats row: GET of app.Cache
        0(1) 0.3s> [A.java:1] (H) GET
        """);

    assertThat(Run.trace("--rows=GET", trace).out())
        .containsMatch("(?s)app.Cache.GET REPORT.* 2\n.*app.Store.GET REPORT.* 1\n");
    assertThat(Run.trace("--rows=Store.GET", trace).rows()).containsExactly("B.java 2 H 1 1 1 1 1");
  }
}
