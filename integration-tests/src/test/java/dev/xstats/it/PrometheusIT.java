package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.xstats.it.programs.Collected;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Project;
import dev.xstats.it.support.QuickJvm;
import dev.xstats.it.support.Server;
import dev.xstats.model.Histogram;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A real Prometheus scrapes two sample JVMs and a file, and answers the manual's queries. */
@SuppressWarnings("AddressSelection") // The address is a literal.
class PrometheusIT {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int REQUESTS = 600;
  private static final double STATED_ERROR = 0.2;
  private static final String CONFIGURATION =
      """
      global: {scrape_interval: 200ms}
      scrape_configs:
        - {job_name: all, static_configs: [{targets: %s}]}
      """;

  @TempDir Path folder;

  private final List<AutoCloseable> started = new ArrayList<>();
  private final Map<String, String> unusedQueries = new HashMap<>();
  private volatile String servedFile = "before.prom";
  private Server prometheus;
  private String prometheusAddress;
  private String queryTime = "";

  @AfterEach
  void stopEverything() throws Exception {
    for (AutoCloseable server : started) {
      server.close();
    }
  }

  @Test
  void theManualsQueriesGiveTheTotalsAndPercentilesOfBothJvms() throws Exception {
    Path program = Built.needProgram("prometheus");
    readQueries();
    List<Server> services = List.of(startService("0.json"), startService("1.json"));
    MetricsIT.export(folder, "early");
    List<String> addresses = new ArrayList<>();
    for (Server service : services) {
      addresses.add(service.awaitOutput("http://(.+)\n"));
      get(addresses.get(addresses.size() - 1), "/metrics");
    }
    startPrometheus(program, List.of(), List.of(addresses.get(0), addresses.get(1), serveFile()));
    prometheus.await("a scrape of each", () -> ask("sum(up)") == 3);

    // The second JVM gets the few large questions, so neither has the p99 of both.
    List<Integer> sizes = new ArrayList<>();
    for (int i = 0; i < REQUESTS; i++) {
      boolean large = i % 10 == 0;
      sizes.add(get(addresses.get(large ? 1 : 0), "/primes/" + (large ? 100 * i : i)).length);
    }
    sizes.sort(null);
    servedFile = "last.prom";
    stopTheClockAfterGoodScrapes();

    double bytes = sizes.stream().mapToDouble(size -> size).sum();
    assertThat(documented("Total")).isEqualTo(REQUESTS);
    assertThat(documented("Sum of a value")).isEqualTo(bytes);
    assertThat(documented("Recent maximum")).isEqualTo(sizes.get(REQUESTS - 1));
    assertThat(documented("Level of a gauge")).isEqualTo(0);
    assertThat(documented("Requests a second") * 300).isWithin(REQUESTS / 2.0).of(REQUESTS);
    double trueSize = sizes.get(REQUESTS * 99 / 100 - 1);
    assertThat(documented("p99 since the start")).isWithin(trueSize * STATED_ERROR).of(trueSize);
    // One byte is new. The five that the closed instance had shown must not count again.
    double withClosed = ask("sum(rate(xstats_nic_sent_count_bytes_total[5m]))");
    assertThat(documented("Rate of a table with instances") / withClosed).isWithin(0.1).of(1.0 / 6);
    assertThat(ask("sum(xstats_nic_sent_count_bytes_total)")).isEqualTo(11);

    double p99 = documented("p99 of five minutes");
    double mean = documented("Mean time");
    assertThat(unusedQueries).isEmpty();
    Histogram times = Histogram.EMPTY;
    for (int i = 0; i < services.size(); i++) {
      assertThat(services.get(i).stop().warnings()).isEmpty();
      times = times.plus(timesIn(i + ".json"));
    }
    // A rate weighs each JVM by its own scrapes' times, which can move a rank or two.
    assertThat(p99).isAtLeast(seconds(times, 98.5) * (1 - STATED_ERROR));
    assertThat(p99).isAtMost(seconds(times, 99.5) * (1 + STATED_ERROR));
    assertThat(mean).isGreaterThan(seconds(times, 0));
    assertThat(mean).isLessThan(seconds(times, 100));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPlainQueryGivesTheP99OfEachJvm(boolean isNative) throws Exception {
    Path program = Built.needProgram("prometheus");
    List<Long> steps = List.of(10_000L, 50_000L);
    List<String> addresses = new ArrayList<>();
    for (long step : steps) {
      Server jvm =
          new Command(
                  folder,
                  Built.jdk("java"),
                  QuickJvm.OPTIONS,
                  "-cp",
                  System.getProperty("java.class.path"),
                  Collected.class.getName(),
                  step)
              .start();
      started.add(jvm);
      addresses.add(jvm.awaitOutput("http://(.+)\n"));
    }
    Path page = Files.write(folder.resolve("page.txt"), get(addresses.get(0), "/metrics"));
    assertThat(
            new Command(folder, Built.needProgram("promtool"), "check", "metrics")
                .input(page)
                .run()
                .quietOut())
        .isEmpty();
    startPrometheus(
        program, isNative ? List.of("--enable-feature=native-histograms") : List.of(), addresses);
    Assumptions.assumeTrue(
        System.getenv("CI") != null
            || !prometheus.awaitOutput("(?s)(.*)ready to receive").contains("Unknown option"),
        "this Prometheus is too old for native histograms");
    for (int i = 0; i < steps.size(); i++) {
      String series =
          isNative
              ? "xstats_till_pack_distribution_seconds"
              : "xstats_till_pay_distribution_seconds_bucket";
      String query =
          "histogram_quantile(0.99, " + series + "{instance=\"" + addresses.get(i) + "\"})";
      double[] p99 = {Double.NaN};
      prometheus.await(
          "a scrape",
          () -> {
            p99[0] = ask(query);
            return p99[0] > 0;
          });
      assertThat(p99[0] / (990e-9 * (double) steps.get(i))).isWithin(0.05).of(1);
    }
  }

  /** A scrape that times out hides its series, so later queries ask about a time when none had. */
  private void stopTheClockAfterGoodScrapes() throws Exception {
    String start = now();
    prometheus.await(
        "good scrapes of all three",
        () -> {
          String instant = now();
          queryTime = "";
          // A scrape is dated by its start, so only a later one shows that none is still to come.
          prometheus.await(
              "more scrapes", () -> ask("count(timestamp(up) > " + instant + ")") == 3);
          queryTime = "&time=" + instant;
          return ask("sum(up and timestamp(up) > " + start + ")") == 3;
        });
  }

  private static String now() {
    return BigDecimal.valueOf(System.currentTimeMillis(), 3).toPlainString();
  }

  private static double seconds(Histogram nanos, double percent) {
    return (double) nanos.percentile(percent, 1, 0) / 1e9;
  }

  private Histogram timesIn(String report) throws IOException {
    JsonNode row = JsonMapper.shared().readTree(folder.resolve(report)).at("/tables/0/rows/0");
    Map<Integer, Long> buckets = new HashMap<>();
    row.get("buckets").forEach(pair -> buckets.put(pair.get(0).asInt(), pair.get(1).asLong()));
    return Histogram.of(buckets);
  }

  private void readQueries() {
    String manual = new Project(Built.ROOT).read("docs/metrics.md");
    Pattern.compile("(?m)^# ([^:\n]+).*\n((?:[^`\n#].*\n)+)")
        .matcher(manual.substring(manual.lastIndexOf("```promql")))
        .results()
        .forEach(query -> unusedQueries.put(query.group(1), query.group(2)));
  }

  private Server startService(String report) {
    Server service =
        new Command(folder, Built.jdk("java"), QuickJvm.OPTIONS, "-jar", Built.SERVICE, "--port", 0)
            .env("XSTATS_STATSFILE", report)
            .start();
    started.add(service);
    return service;
  }

  /** Stands in for the textfile collector, with one file whose contents change. */
  private String serveFile() throws IOException {
    HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
    server.createContext(
        "/metrics",
        exchange -> {
          String name = servedFile;
          byte[] page = Files.readString(folder.resolve(name)).replace(name, "app").getBytes(UTF_8);
          try (exchange) {
            exchange.sendResponseHeaders(200, page.length);
            exchange.getResponseBody().write(page);
          }
        });
    server.start();
    started.add(() -> server.stop(0));
    return LOOPBACK + ":" + server.getAddress().getPort();
  }

  private void startPrometheus(Path program, List<String> options, List<String> targets)
      throws Exception {
    new Project(folder).write("prometheus.yml", CONFIGURATION.formatted(targets));
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName(LOOPBACK))) {
      prometheusAddress = LOOPBACK + ":" + free.getLocalPort();
    }
    prometheus =
        new Command(
                folder,
                program,
                options,
                "--config.file=prometheus.yml",
                "--storage.tsdb.path=data",
                "--web.listen-address=" + prometheusAddress)
            .start();
    started.add(prometheus);
    prometheus.awaitOutput("(ready to receive web requests)");
  }

  private double documented(String title) throws IOException {
    assertThat(unusedQueries).containsKey(title);
    return ask(unusedQueries.remove(title));
  }

  /** The sum of a query's results that are numbers; NaN if there is none. */
  private double ask(String query) throws IOException {
    byte[] answer =
        get(
            prometheusAddress,
            "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8) + queryTime);
    return JsonMapper.shared()
        .readTree(answer)
        .at("/data/result")
        .valueStream()
        .map(result -> Double.valueOf(result.at("/value/1").asString()))
        .filter(value -> !value.isNaN())
        .reduce(Double::sum)
        .orElse(Double.NaN);
  }

  private static byte[] get(String address, String path) throws IOException {
    URI uri = URI.create("http://" + address + path);
    try (InputStream body = uri.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      return body.readAllBytes();
    }
  }
}
