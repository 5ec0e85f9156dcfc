package dev.xstats.it.programs;

import dev.xstats.Capture;
import dev.xstats.Registration;
import dev.xstats.Snapshot;
import dev.xstats.XStats;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.ThreadFactory;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What servers do to a table, each in a JVM of its own. */
public final class Serving {
  private Serving() {}

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "crowd" -> crowd(TestThreads.factory(args[1]));
      case "churn" -> churn();
      case "limit" -> limit();
      case "capture" -> capture(TestThreads.factory(args[1]));
      case "gauge" -> gauge();
      case "throwing" -> throwingCallback();
      case "stuck" -> stuckCallback();
      default -> everyShape();
    }
  }

  private static List<ServerStats.Instance> open(int count) {
    return IntStream.range(0, count).mapToObj(i -> ServerStats.instance("c" + i)).toList();
  }

  private static void serve(ServerStats.Instance connection) {
    connection.countSent(2);
    connection.countRequest(Op.GET);
    connection.recordSize(100);
    connection.recordSize(100_000);
    connection.recordRows(Op.PUT, 3);
    connection.recordLatencyNanos(2_000);
    connection.recordLatencyNanos(50_000_000);
    connection.stopLookup(connection.startLookup());
    connection.addBuffer(1);
  }

  /** 200 live threads each use all of 1,000 instances. */
  private static void crowd(ThreadFactory factory) throws Exception {
    XStats.setStatsMask("all");
    long idle = Heap.used();
    List<ServerStats.Instance> connections = open(1_000);
    Phaser step = new Phaser(201);
    Runnable work =
        () -> {
          connections.forEach(Serving::serve);
          step.arriveAndAwaitAdvance();
          step.arriveAndAwaitAdvance();
        };
    Stream.generate(() -> factory.newThread(work)).limit(200).forEach(Thread::start);
    step.arriveAndAwaitAdvance();
    long wrong = connections.stream().filter(c -> c.read(ServerStats.SENT).count() != 400).count();
    Snapshot all = XStats.snapshotAndReset();
    System.out.println(
        List.of(
            wrong,
            all.get(ServerStats.SENT).count(),
            all.get(ServerStats.REQUEST).by(Op.GET).count(),
            all.get(ServerStats.SIZE).sum(),
            all.get(ServerStats.LOOKUP).count(),
            all.get(ServerStats.BUFFER).current()));
    System.out.println((Heap.used() - idle) / 1_000_000);
    step.arrive();
    connections.forEach(ServerStats.Instance::close);
  }

  /** Connections are used by a pool that lives on, and closed by another thread. */
  private static void churn() throws Exception {
    XStats.setStatsMask("all");
    ExecutorService pool = Executors.newFixedThreadPool(4);
    long early = 0;
    for (int batch = 0; batch < 200; batch++) {
      List<ServerStats.Instance> connections = open(100);
      pool.submit(() -> connections.forEach(Serving::serve)).get();
      connections.forEach(ServerStats.Instance::close);
      early = batch == 19 ? Heap.used() : early;
    }
    long growth = Heap.used() - early;
    pool.shutdown();
    System.out.println(ServerStats.SENT.read().count());
    System.out.println(growth);
  }

  private static void limit() {
    XStats.setStatsMask("A");
    List<ServerStats.Instance> connections = new ArrayList<>(open(10_003));
    connections.forEach(connection -> connection.countSent());
    connections.get(0).close();
    connections.add(ServerStats.instance("late"));
    connections.get(10_003).countSent(7);
    ServerStats.dump(System.out);
    connections.forEach(ServerStats.Instance::close);
  }

  private static void capture(ThreadFactory factory) throws InterruptedException {
    Runnable noise = () -> ServerStats.countSent(1_000);
    Runnable test =
        () -> {
          try (Capture mine = XStats.captureThread()) {
            ServerStats.countSent(1);
            ServerStats.recordSize(5);
            try (ServerStats.Instance connection = ServerStats.instance("c")) {
              connection.countSent(2);
            }
            Thread other = factory.newThread(noise);
            other.start();
            other.join();
            System.out.println(
                mine.get(ServerStats.SENT).count() + " " + mine.get(ServerStats.SIZE).sum());
          } catch (InterruptedException e) {
            throw new AssertionError(e);
          }
        };
    Thread thread = factory.newThread(test);
    thread.start();
    thread.join();
    System.out.println(ServerStats.SENT.read().count());
  }

  private static void gauge() {
    ServerStats.addBuffer(7);
    ServerStats.addBuffer(-4);
    System.out.println(ServerStats.BUFFER.read());
  }

  private static void throwingCallback() {
    long[] answers = {5};
    int[] asked = {0};
    Registration handle = ServerStats.observeBuffer(() -> answers[asked[0]++]);
    for (int i = 0; i < 3; i++) {
      System.out.println(ServerStats.BUFFER.read().current());
    }
    System.out.println(ServerStats.BUFFER.read().complete());
    handle.close();
  }

  private static void stuckCallback() {
    ServerStats.countSent(7);
    Registration unused =
        ServerStats.observeBuffer(
            () -> {
              Timeouts.skipWait();
              try {
                new CountDownLatch(1).await();
              } catch (InterruptedException e) {
                throw new AssertionError(e);
              }
              return 0;
            });
  }

  /** Calls a generated method of every shape. */
  @SuppressWarnings("try")
  private static void everyShape() {
    try (Registration on = ServerStats.enable("all");
        Registration level = ServerStats.observeInFlight(Op.GET, () -> 1);
        ServerStats.Instance connection = ServerStats.instance("c")) {
      serve(connection);
      ServerStats.countRequest(Op.GET);
      ServerStats.recordRows(Op.GET, 1, 2);
      ServerStats.stopServe(Op.GET, ServerStats.startServe(Op.GET));
      ServerStats.setBuffer(1);
      ServerStats.XStatsLink.addBuffer(connection, 1, "A.java", 1);
      ServerStats.XStatsLink.recordRows(connection, Op.GET, 1, 2, "A.java", 1);
      System.out.println(connection.read(ServerStats.SENT).count());
    }
  }
}
