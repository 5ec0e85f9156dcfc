package dev.xstats.samples.service;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.xstats.micrometer.XStatsMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.Executors;

/** Answers {@code /primes/100} and {@code /next/100} until it is stopped. */
public final class Service {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int THREADS = 4;

  private Service() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    try {
      run(Options.parse(args));
    } catch (IllegalArgumentException | BindException refused) {
      System.err.println(refused.getMessage() + "\n" + Options.USAGE);
      System.exit(2);
    }
  }

  @SuppressWarnings("AddressSelection") // The address is a literal.
  private static void run(Options options) throws IOException, InterruptedException {
    // Else each small answer waits some 40 ms for the client's acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, options.port()), 0);
    server.setExecutor(Executors.newFixedThreadPool(THREADS));
    for (Route route : Route.values()) {
      server.createContext(route.path(), exchange -> serve(route, exchange));
    }
    // Loads the table, so that its rows are there before the first request.
    HttpStats.setInFlight(0);
    if (options.hasMetrics()) {
      PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
      new XStatsMetrics().bindTo(registry);
      server.createContext(
          "/metrics", exchange -> send(exchange, HTTP_OK, registry.scrape().getBytes(UTF_8)));
    }
    server.start();
    URI address = URI.create("http://" + LOOPBACK + ":" + server.getAddress().getPort());
    System.out.println("Process " + ProcessHandle.current().pid() + " listens on " + address);
    if (options.loadSeconds() > 0) {
      int sent = Load.send(address, Duration.ofSeconds(options.loadSeconds()));
      System.out.println("Sent itself " + sent + " requests");
    }
  }

  private static void serve(Route route, HttpExchange exchange) throws IOException {
    String number = exchange.getRequestURI().getPath().substring(route.path().length());
    if (!number.matches("\\d{1,7}") || Integer.parseInt(number) > Route.LIMIT) {
      HttpStats.countRefused();
      String advice = "Give a number from 0 to " + Route.LIMIT + "\n";
      send(exchange, HTTP_BAD_REQUEST, advice.getBytes(UTF_8));
      return;
    }
    HttpStats.addInFlight(1);
    try {
      long start = HttpStats.startRequest(route);
      byte[] body = (route.answer(Integer.parseInt(number)) + "\n").getBytes(UTF_8);
      HttpStats.stopRequest(route, start);
      HttpStats.recordResponse(body.length);
      send(exchange, HTTP_OK, body);
    } finally {
      HttpStats.addInFlight(-1);
    }
  }

  private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
