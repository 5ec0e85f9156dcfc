package dev.xstats.samples.tasks;

import dev.xstats.TaskProfiler;
import dev.xstats.TaskProfiler.Mode;
import dev.xstats.TaskProfiler.Style;
import dev.xstats.TaskProfiler.View;
import dev.xstats.samples.tasks.Scheduler.Fiber;
import dev.xstats.samples.tasks.Scheduler.Step;
import java.util.ArrayDeque;
import java.util.Queue;

/** A producer of primes that yields and is revived, and a consumer that sleeps until it has one. */
public final class Fibers {
  private static final int BATCHES = 3;
  private static final int PRIMES_A_BATCH = 100;

  private final Scheduler scheduler;
  private final Queue<Integer> channel = new ArrayDeque<>();
  private final Fiber consumer;
  private int candidate = 1;
  private int found;
  private long sum;

  private Fibers(Scheduler scheduler) {
    this.scheduler = scheduler;
    consumer = scheduler.spawn(this::consume);
  }

  /** Prints the sum of the primes, and all five tables. */
  public static void main(String[] args) {
    try (TaskProfiler profiler = TaskProfiler.create("fibers")) {
      profiler.start(Mode.DETAILED);
      long sum = new Fibers(new Scheduler(profiler)).run();
      profiler.stop();
      System.out.println("The first " + BATCHES * PRIMES_A_BATCH + " primes add up to " + sum);
      profiler.print(System.out, View.RAW, Style.FANCY);
      profiler.print(System.out, View.SUMMARY, Style.FANCY);
    }
  }

  private long run() {
    Fiber producer = scheduler.spawn(this::produce);
    scheduler.join(producer);
    for (int batch = 1; batch < BATCHES; batch++) {
      scheduler.revive(producer);
      scheduler.join(producer);
    }
    scheduler.free(producer);
    scheduler.free(consumer);
    return sum;
  }

  private Step produce() {
    do {
      candidate++;
    } while (!isPrime(candidate));
    channel.add(candidate);
    scheduler.wake(consumer);
    return ++found % PRIMES_A_BATCH == 0 ? Step.FINISH : Step.YIELD;
  }

  private Step consume() {
    for (Integer prime = channel.poll(); prime != null; prime = channel.poll()) {
      sum += prime;
    }
    return Step.SUSPEND;
  }

  private static boolean isPrime(int number) {
    for (int divisor = 2; divisor * divisor <= number; divisor++) {
      if (number % divisor == 0) {
        return false;
      }
    }
    return true;
  }
}
