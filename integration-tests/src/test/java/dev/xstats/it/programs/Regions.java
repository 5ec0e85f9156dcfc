package dev.xstats.it.programs;

import dev.xstats.Profile;
import dev.xstats.Region;
import dev.xstats.XStats;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Programs that are profiled; the first argument picks one. */
public final class Regions {
  private static final Region OUTER = Region.of('H', "outer");
  private static final Region INNER = Region.of('P', "inner");
  private static final int AT_ONCE = 200;

  private static volatile Object kept;

  private Regions() {}

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "exit-inside" -> {
        OUTER.begin();
        nest();
        System.exit(3);
      }
      case "switch" -> switchAndDump();
      case "allocate" -> allocate();
      case "virtual-too" -> {
        run(TestThreads.factory("virtual"), AT_ONCE);
        nest();
      }
      case "cpu-switched-off" -> {
        nest();
        XStats.dump();
        ManagementFactory.getThreadMXBean().setThreadCpuTimeEnabled(false);
        nest();
      }
      case "many-paths" -> manyPaths();
      case "many-threads" -> manyThreads(args[1], Integer.parseInt(args[2]));
      case "dead-thread" -> deadThread();
      case "no-stack" -> {
        firstCallWithNoStack();
        INNER.enter().close();
      }
      default -> nest();
    }
  }

  private static void nest() {
    try (var outer = OUTER.enter();
        var inner = INNER.enter()) {
      Profile.value('H', "size", 3);
    }
  }

  private static void switchAndDump() throws Exception {
    nest();
    XStats.setProfileMask("^P");
    nest();
    XStats.dump();
    System.out.println(XStats.getProfileMask());
    Files.copy(Path.of("out/profile.0.0.0"), Path.of("dumped"));
    XStats.setProfileMask("all");
    nest();
  }

  /** The deep calls make the profiler grow inside the region, which must not count. */
  private static void allocate() {
    kept = new byte[0];
    Region deep = Region.of('H', "deep");
    try (var outer = OUTER.enter()) {
      for (int i = 0; i < 1000; i++) {
        deep.begin();
      }
      for (int i = 0; i < 1000; i++) {
        deep.end();
      }
      for (int i = 0; i < 100_000; i++) {
        INNER.enter().close();
      }
      kept = new byte[1_000_000];
    }
  }

  private static void manyPaths() throws Exception {
    List<Region> regions = IntStream.range(0, 400).mapToObj(i -> Region.of('H', "r" + i)).toList();
    Heap.used();
    long before = Heap.used();
    for (Region outer : regions.subList(0, 250)) {
      outer.begin();
      regions.subList(1, 400).forEach(inner -> inner.enter().close());
      outer.end();
    }
    System.out.println(Heap.used() - before);
  }

  private static void manyThreads(String kind, int threads) throws Exception {
    ThreadFactory factory = TestThreads.factory(kind);
    run(factory, threads / 10);
    long early = Heap.used();
    run(factory, threads - threads / 10);
    System.out.println(Heap.used() - early);
  }

  private static void run(ThreadFactory factory, int threads) throws InterruptedException {
    for (int started = 0; started < threads; started += AT_ONCE) {
      List<Thread> batch =
          Stream.generate(() -> factory.newThread(Regions::nest)).limit(AT_ONCE).toList();
      batch.forEach(Thread::start);
      if (started == threads / 2) {
        XStats.dump();
      }
      for (Thread thread : batch) {
        thread.join();
      }
    }
  }

  private static void deadThread() throws InterruptedException {
    WeakReference<ClassLoader> loader = useFromAThreadThatEnds();
    for (int i = 0; i < 50 && !loader.refersTo(null); i++) {
      System.gc();
    }
    System.out.println(loader.refersTo(null) ? "collected" : "pinned");
  }

  private static WeakReference<ClassLoader> useFromAThreadThatEnds() throws InterruptedException {
    Thread thread = new Thread(Regions::nest);
    thread.setContextClassLoader(new URLClassLoader(new URL[0]));
    WeakReference<ClassLoader> loader = new WeakReference<>(thread.getContextClassLoader());
    thread.start();
    thread.join();
    return loader;
  }

  /** Tries at each depth on the way back from an overflow, until one has room. */
  @SuppressWarnings("InfiniteRecursion")
  private static void firstCallWithNoStack() {
    try {
      firstCallWithNoStack();
    } catch (StackOverflowError e) {
      OUTER.enter().close();
    }
  }
}
