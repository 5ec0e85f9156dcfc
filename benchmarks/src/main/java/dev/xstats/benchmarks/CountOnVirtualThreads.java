package dev.xstats.benchmarks;

import java.util.concurrent.atomic.LongAdder;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;

/** One counter, from virtual threads. It needs JDK 21 or later. */
@Fork(jvmArgsPrepend = "-Djmh.executor=VIRTUAL")
public class CountOnVirtualThreads {
  private static final LongAdder ADDER = new LongAdder();

  @Benchmark
  public void baseOfLongAdder() {
    ADDER.increment();
  }

  @Benchmark
  public void xstats() {
    ProbesStats.countCountA();
  }
}
