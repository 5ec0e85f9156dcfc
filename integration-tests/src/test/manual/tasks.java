import dev.xstats.TaskProfiler;
import dev.xstats.TaskProfiler.*;
import java.util.concurrent.*;

class Main {
  static void runTheJob(ExecutorService pool) throws InterruptedException {
    for (int i = 0; i < 7; i++) {
      pool.execute(Main::step);
    }
    pool.shutdown();
    pool.awaitTermination(1, TimeUnit.MINUTES);
  }

  static void step() {}

  public static void main(String[] args) throws InterruptedException {
    //> try (TaskProfiler profiler
    //= ^# of created ULTs .* 7$

    TaskProfiler profiler = TaskProfiler.create("own");
    profiler.start(Mode.DETAILED);
    //> TaskProfiler.Task task
    profiler.print(System.out, View.RAW, Style.FANCY);
    //= ULT/run 2\b
    //= ULT/yield 1\b
  }
}
