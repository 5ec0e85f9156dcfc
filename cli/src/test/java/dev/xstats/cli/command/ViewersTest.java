package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpServer;
import dev.xstats.cli.analyze.TimelineTally;
import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.SpanTotal;
import dev.xstats.cli.model.TimelineSummary;
import dev.xstats.cli.read.TimelineFinder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.interactions.Actions;

/**
 * Perfetto's own UI and speedscope load what real runs wrote, and must find the figures that we do.
 */
class ViewersTest {
  private static final String QUERY =
      """
      const [sql, done] = arguments;
      [...globals.engines.values()][0].query(sql).then(result => done(Number(result.iter({}).get("n"))), error => done(String(error)));
      """;
  private static final String AWAIT =
      "const done = arguments[0]; (function look() { %s ? done() : setTimeout(look, 50); })()";

  @TempDir static Path folder;
  private static Browser browser;
  private static Path whole;
  private HttpServer server;

  @BeforeAll
  static void record() throws Exception {
    viewer("PERFETTO_UI");
    browser = new Browser("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    browser.driver.manage().timeouts().scriptTimeout(Duration.ofMinutes(2));
    whole = Samples.stencil(folder.resolve("whole"), "timelinefile=t.pftrace profilemetrics=cpu");
    Run.xstats("timeline", "--to", "perfetto", "-o", folder.resolve("merged.pftrace"), whole);
    Run.xstats("timeline", "--to", "json", "-o", folder.resolve("merged.json"), whole);
    String solver = "solver.Jacobi";
    Samples.run(folder, solver, "timelinefile=ring.pftrace.gz timelinemode=ring buffersize=64k");
    Samples.run(folder, solver, "timelinefile=slow.pftrace slowerthan=50us profiletick=100us");
    Samples.run(
        folder,
        "heat.HeatOnThreads",
        "timelinefile=timers.pftrace rotatesize=32k rotatecount=1000",
        2,
        200);
    Samples.run(folder, "tasks.Fibers", "timelinefile=tasks.pftrace");
    Samples.run(
        folder,
        solver,
        "timelinefile=trigger.pftrace timelinemode=ring buffersize=64k dumpwhen=1us");
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void stopServing() {
    if (server != null) {
      server.stop(0);
    }
  }

  /**
   * The folder of a viewer's files. Where there is none the test is skipped, but in CI it fails.
   */
  private static Path viewer(String variable) {
    String path = System.getenv(variable);
    assumeTrue(
        path != null || System.getenv("CI") != null,
        variable + " does not name the viewer's folder");
    return Path.of(Objects.requireNonNull(path, variable));
  }

  private void open(String variable) throws IOException {
    Path root = viewer(variable);
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            Path file = root.resolve(exchange.getRequestURI().getPath().substring(1));
            String name = file.toString();
            exchange
                .getResponseHeaders()
                .set(
                    "Content-Type",
                    name.endsWith(".wasm")
                        ? "application/wasm"
                        : name.endsWith(".css")
                            ? "text/css"
                            : name.endsWith(".js") ? "text/javascript" : "text/html");
            exchange.sendResponseHeaders(Files.isRegularFile(file) ? 200 : 404, 0);
            if (Files.isRegularFile(file)) {
              Files.copy(file, exchange.getResponseBody());
            }
          }
        });
    server.start();
    browser.driver.get("http://127.0.0.1:" + server.getAddress().getPort() + "/index.html");
  }

  private static long ask(String sql) {
    Object answer = browser.driver.executeAsyncScript(QUERY, sql);
    assertThat(answer).isInstanceOf(Number.class);
    return ((Number) answer).longValue();
  }

  private static TimelineSummary ours(Path file) {
    HeapBudget budget = HeapBudget.forThisHeap();
    try (TimelineTally tally = new TimelineTally(budget, false)) {
      TimelineFinder.find(List.of(file.toString()), notice -> {})
          .read(tally, budget, notice -> {}, bytes -> {});
      return tally.finish(1);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "whole/t.2.pftrace",
        "merged.pftrace",
        "merged.json",
        "ring.pftrace.gz",
        "slow.pftrace",
        "timers.part2.pftrace",
        "tasks.pftrace",
        "trigger.dump1.pftrace"
      })
  void perfettoFindsOurCountsAndTotals(String name) throws IOException {
    Path file = folder.resolve(name);
    TimelineSummary summary = ours(name.endsWith(".json") ? whole : file);
    open("PERFETTO_UI");
    browser.find("input.trace_file").sendKeys(file.toString());
    browser.driver.executeAsyncScript(AWAIT.formatted("globals.state.engine?.ready"));

    assertThat(ask("select count(*) n from stats where value > 0 and severity != 'info'"))
        .isEqualTo(0);
    assertThat(summary.spans()).isNotEmpty();
    boolean isRing = name.startsWith("ring") || name.contains("dump");
    for (SpanTotal span : summary.spans()) {
      String slices = " n from slice where name = '" + span.name().text().replace("'", "''") + "'";
      assertWithMessage(slices)
          .that(ask("select count(*)" + slices))
          .isEqualTo(span.calls() + span.open());
      // Our totals leave out what never ended, and in a ring the time before its oldest event.
      if (span.open() == 0 && !isRing) {
        assertWithMessage(slices)
            .that(ask("select sum(dur)" + slices))
            .isWithin(name.endsWith(".json") ? 2 * span.calls() : 0)
            .of(span.total());
      }
    }
    if (name.startsWith("merged")) {
      assertThat(ask("select count(*) n from flow")).isEqualTo(summary.messages().receives());
    }
  }

  @Test
  void speedscopeFindsTheTotalOfAFunctionInTheJson() throws IOException {
    Path rank = whole.resolve("t.2.pftrace");
    Path json = folder.resolve("rank.json");
    Run.xstats("timeline", "--to", "json", "-o", json, rank);
    double nanos =
        (double)
            ours(rank).spans().stream()
                .filter(span -> span.name().text().contains("relax"))
                .findFirst()
                .orElseThrow()
                .total();
    open("SPEEDSCOPE");
    browser.console();
    browser.find("input#file").sendKeys(json.toString());
    browser.driver.executeAsyncScript(AWAIT.formatted("document.title.includes('rank.json')"));
    new Actions(browser.driver).sendKeys("3").perform();
    browser.driver.executeAsyncScript(AWAIT.formatted("document.body.innerText.includes('relax')"));

    Matcher total =
        Pattern.compile("([\\d.]+)(m?s) ")
            .matcher(
                browser.texts("tr").stream()
                    .filter(row -> row.contains("relax"))
                    .findFirst()
                    .orElseThrow());
    assertThat(total.find()).isTrue();
    assertThat(
            Double.parseDouble(total.group(1)) * (total.group(2).equals("s") ? 1e9 : 1e6) / nanos)
        .isWithin(0.01)
        .of(1);
    assertThat(
            browser.console().stream()
                .filter(line -> line.contains("Tried to") || line.contains("still open"))
                .toList())
        .isEmpty();
  }
}
