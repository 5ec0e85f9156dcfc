package dev.xstats.it.programs;

import dev.xstats.Profile;
import dev.xstats.Region;
import dev.xstats.TaskProfiler;
import dev.xstats.Timeline;
import dev.xstats.Trace;
import dev.xstats.XStats;
import dev.xstats.annotations.Profiled;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;

/** Programs that write a timeline; the first argument picks one. */
public final class Timelines {
  public static final int SPANS = 20_000;

  /** As records of 40 bytes, two to a span, these are 20 MB. */
  public static final int RING_SPANS = 262_144;

  private static final Region OUTER = Region.of('H', "outer");
  private static final Region INNER = Region.of('G', "inner");

  private Timelines() {}

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "everything" -> everything();
      case "timers" -> timers();
      case "interleaved" -> interleaved();
      case "masks" -> masks();
      case "rank" -> rank(Long.parseLong(args[1]));
      case "halt" -> halt();
      case "ring" -> ring();
      case "dumps" -> dumps();
      case "blocked" -> blocked();
      case "threads" -> threads(TestThreads.factory(args[1]), Integer.parseInt(args[2]));
      case "overflow" -> overflow();
      case "names" -> names();
      case "child" -> child();
      case "allocation" -> allocation();
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  private static void onThread(String name, Runnable task) throws InterruptedException {
    Thread thread = new Thread(task, name);
    thread.start();
    thread.join();
  }

  private static void spans(int count) {
    for (int i = 0; i < count; i++) {
      INNER.begin();
      INNER.end();
    }
  }

  @Profiled(name = "woven", category = 'W')
  private static long sendFromWoven() {
    return Timeline.send('a', 4096);
  }

  private static void everything() throws Exception {
    OUTER.begin();
    long link = sendFromWoven();
    onThread("first", () -> Timeline.receive('A', link));
    onThread("second", () -> Timeline.receive('A', link));
    Timeline.receive('A', 0);
    Timeline.endIdle();
    try (var unused = Timeline.idle()) {
      Timeline.idle().close();
      Timeline.mark('H', "é €\n😀");
    }
    Timeline.value('Q', "queue depth", Long.MIN_VALUE);
    Timeline.value('Q', "load", 0.25);
    Timeline.value('Q', "load", Double.NaN);
    Profile.value('H', "message size", 12.5);
    Timeline.memory();
    Trace.printf('U', "phase %d", 2);
    ServerStats.countSent(3);
    ServerStats.countRequest(Op.GET);
    ServerStats.recordSize(-7, 5);
    ServerStats.addBuffer(100);
    ServerStats.Instance eth0 = ServerStats.instance("eth0");
    eth0.recordRows(Op.PUT, 9);
    eth0.recordServeNanos(Op.GET, 1234);
    try (TaskProfiler profiler = TaskProfiler.create("io")) {
      ExecutorService pool = profiler.watch(Executors.newSingleThreadExecutor());
      profiler.start(TaskProfiler.Mode.BASIC);
      pool.submit(() -> spans(1)).get();
      pool.submit(() -> 1).get();
      pool.shutdown();
    }
    System.exit(0);
  }

  /** Prints what the statistics say of each timer, which the timeline must match. */
  private static void timers() throws InterruptedException {
    long a = RowsStats.startWait();
    long b = WireStats.startBarrierWait();
    long c = ServerStats.startLatency();
    Timeline.mark('H', "all running");
    RowsStats.stopWait(a);
    Timeline.mark('H', "A stopped");
    WireStats.stopBarrierWait(b);
    onThread("other", () -> ServerStats.stopLatency(c));
    ServerStats.recordLookupNanos(3_600_000_000_000L);
    System.out.println(RowsStats.WAIT.read().sum());
    System.out.println(WireStats.BARRIER_WAIT.read().sum());
    System.out.println(ServerStats.LATENCY.read().sum());
  }

  /** A scheduler's task that begins inside a call and outlives it. */
  private static void interleaved() {
    TaskProfiler profiler = TaskProfiler.create("actor");
    profiler.start(TaskProfiler.Mode.BASIC);
    TaskProfiler.Task task = profiler.created();
    OUTER.begin();
    task.running();
    OUTER.end();
    task.yielded();
    task.yielded();
    task.running();
    profiler.close();
    task.finished();
    task.revived();
    task.running();
  }

  private static void masks() {
    probeEachLetter("before");
    XStats.setTraceMask("A");
    XStats.setProfileMask("H");
    probeEachLetter("after");
    XStats.shutdown();
    probeEachLetter("too late");
  }

  private static void probeEachLetter(String when) {
    OUTER.begin();
    spans(1);
    Timeline.mark('A', "A " + when);
    Timeline.mark('B', "B " + when);
    Timeline.mark('U', "U " + when);
    System.out.println(Timeline.send('B', 1) != 0);
    WireStats.countAmRequest();
    OUTER.end();
  }

  private static void rank(long link) {
    Timeline.receive('A', link);
    System.out.println(Timeline.send('A', 8));
  }

  private static void halt() {
    OUTER.begin();
    spans(10);
    XStats.flush();
    Runtime.getRuntime().halt(9);
  }

  private static void ring() throws Exception {
    OUTER.begin();
    onThread("early", () -> Timeline.mark('H', "overwritten"));
    XStats.flush();
    for (int dump = 1; dump <= 2; dump++) {
      spans(RING_SPANS / 2);
      Timeline.mark('H', "dump " + dump);
      XStats.dump();
      Files.copy(Path.of("t.pftrace"), Path.of("dump" + dump + ".pftrace"));
    }
    OUTER.end();
  }

  /** Prints whether a dump after the end brought back the file. */
  private static void dumps() throws Exception {
    spans(10);
    XStats.dump();
    XStats.dump();
    XStats.shutdown();
    Files.delete(Path.of("t.pftrace"));
    XStats.dump();
    System.out.println(Files.exists(Path.of("t.pftrace")));
  }

  /** Holds up the writer until the buffers are full, and prints the drops. */
  private static void blocked() {
    Semaphore stuck = new Semaphore(0);
    Semaphore release = new Semaphore(0);
    XStats.addSink(
        event -> {
          stuck.release();
          release.acquireUninterruptibly();
        });
    OUTER.begin();
    Trace.message('U', "hold");
    stuck.acquireUninterruptibly();
    Thread main = Thread.currentThread();
    new Thread(
            () -> {
              while (main.getState() != Thread.State.TIMED_WAITING && Trace.dropped() < 1000) {
                Thread.onSpinWait();
              }
              release.release();
            })
        .start();
    spans(SPANS);
    XStats.flush();
    OUTER.end();
    XStats.flush();
    System.out.println(Trace.dropped());
  }

  /** Threads in waves of 20, all of which are inside their spans at once. */
  private static void threads(ThreadFactory factory, int count) throws InterruptedException {
    for (int wave = 0; wave < count / 20; wave++) {
      CountDownLatch inside = new CountDownLatch(20);
      List<Thread> threads = new ArrayList<>();
      for (int i = 0; i < 20; i++) {
        threads.add(factory.newThread(() -> meet(inside)));
      }
      threads.forEach(Thread::start);
      for (Thread thread : threads) {
        thread.join();
      }
    }
  }

  private static void meet(CountDownLatch inside) {
    long start = RowsStats.startWait();
    try (var unusedCall = OUTER.enter();
        var unusedIdle = Timeline.idle()) {
      inside.countDown();
      inside.await();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    RowsStats.stopWait(start);
  }

  @Profiled(name = "deep")
  private static int recurse(int depth) {
    return depth < 0 ? 0 : 1 + recurse(depth + 1);
  }

  private static void overflow() {
    OUTER.begin();
    for (int i = 0; i < 3; i++) {
      try {
        recurse(0);
      } catch (StackOverflowError expected) {
        spans(1);
      }
    }
    OUTER.end();
  }

  private static void names() {
    for (int i = 0; i <= 10_000; i++) {
      Timeline.value('H', "v" + i, i);
    }
    Timeline.mark('H', null);
    Timeline.mark('?', "x".repeat(5000));
    Timeline.value('H', "v0", -1);
  }

  /** Reads its own file, which on POSIX drops the lock, and then starts a JVM like itself. */
  private static void child() throws Exception {
    Timeline.mark('H', "parent");
    Files.readAllBytes(Path.of("t.pftrace"));
    new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            Timelines.class.getName(),
            "rank",
            "0")
        .inheritIO()
        .start()
        .waitFor();
  }

  /** Prints the fewest bytes that a round of probes allocated. */
  private static void allocation() {
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 20; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 200; i++) {
        spans(1);
        RowsStats.stopWait(RowsStats.startWait());
        Timeline.receive('A', sendFromWoven());
        Timeline.idle().close();
        Timeline.mark('H', "mark");
        Timeline.value('H', "value", i);
      }
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    System.out.println(least);
  }
}
