package dev.xstats.it.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.StatRow;
import dev.xstats.XStats;
import dev.xstats.it.programs.EveryKind.Verb;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.rmi.server.RMIServerSocketFactory;
import java.util.Map;
import java.util.concurrent.Semaphore;
import javax.management.remote.JMXConnectorServer;
import javax.management.remote.JMXConnectorServerFactory;
import javax.management.remote.JMXServiceURL;
import javax.management.remote.rmi.RMIConnectorServer;

/** A program for an operator to look into. It answers each line of stdin with one line. */
public final class Operated {
  private static final EveryKindStats.Instance LINK = EveryKindStats.instance("eth\n0");
  private static final Semaphore ENTERED = new Semaphore(0);

  private Operated() {}

  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      System.out.println(answer(line.split(" ", -1)));
    }
  }

  private static Object answer(String[] words) throws IOException {
    switch (words[0]) {
      case "work" -> work();
      case "mask" -> XStats.setStatsMask(words[1]);
      case "reset" -> XStats.reset();
      case "block" -> EveryKindStats.observePool(Operated::block);
      case "blocked?" -> ENTERED.acquireUninterruptibly();
      case "on?" -> {
        return letter("A", RowsStats.HIT, RowsStats::countHit)
            + letter("P", RowsStats.SIZE, () -> RowsStats.recordSize(1))
            + letter("S", RowsStats.WAIT, () -> RowsStats.recordWaitNanos(1));
      }
      case "connector" -> {
        return Connector.start();
      }
      default -> {}
    }
    return "ok";
  }

  private static void work() {
    EveryKindStats.countRequest(Verb.READ, 5);
    LINK.countRequest(Verb.WRITE, 2);
    for (int i = 1; i <= 10; i++) {
      LINK.recordPut(i);
    }
    EveryKindStats.recordWaitNanos(Verb.READ, 1500);
    EveryKindStats.addBuffer(64);
  }

  private static long block() {
    ENTERED.release();
    new Semaphore(0).acquireUninterruptibly();
    return 0;
  }

  /** The row's letter, if its probe records. */
  private static String letter(String letter, StatRow row, Runnable probe) {
    long before = row.read().count();
    probe.run();
    return row.read().count() > before ? letter : "";
  }

  /** The program's own way in for a JMX client, on loopback. */
  private static final class Connector {
    static JMXServiceURL start() throws IOException {
      System.setProperty("java.rmi.server.hostname", "127.0.0.1");
      InetAddress loopback = InetAddress.getLoopbackAddress();
      RMIServerSocketFactory sockets = port -> new ServerSocket(port, 0, loopback);
      JMXConnectorServer server =
          JMXConnectorServerFactory.newJMXConnectorServer(
              new JMXServiceURL("service:jmx:rmi://127.0.0.1"),
              Map.of(RMIConnectorServer.RMI_SERVER_SOCKET_FACTORY_ATTRIBUTE, sockets),
              ManagementFactory.getPlatformMBeanServer());
      server.start();
      return server.getAddress();
    }

    private Connector() {}
  }
}
