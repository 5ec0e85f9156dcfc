package dev.xstats.samples.service;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.Random;

/** A client that gives the service something to show. */
final class Load {
  private static final long PAUSE_MILLIS = 5;

  private Load() {}

  /** Asks one question after another, most of them small, and returns how many. */
  static int send(URI service, Duration length) throws IOException, InterruptedException {
    Random random = new Random();
    long end = System.nanoTime() + length.toNanos();
    int sent = 0;
    for (; System.nanoTime() - end < 0; sent++) {
      Route route = random.nextInt(4) == 0 ? Route.NEXT : Route.PRIMES;
      long number = Math.min(Route.LIMIT, Math.round(Math.exp(8 + 1.5 * random.nextGaussian())));
      try (InputStream body =
          service
              .resolve(route.path() + number)
              .toURL()
              .openConnection(Proxy.NO_PROXY)
              .getInputStream()) {
        body.transferTo(OutputStream.nullOutputStream());
      }
      Thread.sleep(PAUSE_MILLIS);
    }
    return sent;
  }
}
