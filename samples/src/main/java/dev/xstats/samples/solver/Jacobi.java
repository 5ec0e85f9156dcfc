package dev.xstats.samples.solver;

import dev.xstats.Profile;
import dev.xstats.Region;
import dev.xstats.annotations.Profiled;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Phaser;
import java.util.stream.IntStream;

/**
 * Solves {@code Ax = 1} by Jacobi's method on four threads. Each gets a quarter of the rows, which
 * looks fair, but the last quarter holds two thirds of the entries.
 */
public final class Jacobi {
  private static final int SIZE = 16_000;
  private static final int WORKERS = 4;
  private static final double TOLERANCE = 1e-6;

  private static final Region BARRIER = Region.of('B', "barrier");

  private final SparseMatrix matrix = new SparseMatrix(SIZE);

  /** Two guesses at the solution. Each step reads one and writes the other. */
  private final double[][] guesses = new double[2][SIZE];

  private final double[] changes = new double[WORKERS];
  private final Phaser workers = new Phaser(WORKERS);
  private final boolean balanced;

  private Jacobi(boolean balanced) {
    this.balanced = balanced;
  }

  /** With the argument {@code balanced}, each thread gets a quarter of the entries instead. */
  public static void main(String[] args) throws InterruptedException {
    if (args.length > 0 && !List.of(args).equals(List.of("balanced"))) {
      System.err.println("Usage: Jacobi [balanced]");
      System.exit(2);
    }
    Jacobi solver = new Jacobi(args.length > 0);
    List<Thread> threads =
        IntStream.range(0, WORKERS)
            .mapToObj(worker -> new Thread(() -> solver.solve(worker), "worker " + worker))
            .toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
  }

  private int firstRowOf(int worker) {
    return balanced
        ? matrix.rowAfter(matrix.entriesBefore(SIZE) * worker / WORKERS)
        : matrix.size() * worker / WORKERS;
  }

  @Profiled(name = "solve")
  private void solve(int worker) {
    int steps = 0;
    double change;
    do {
      change = sweep(worker, guesses[steps % 2], guesses[(steps + 1) % 2]);
      steps++;
    } while (agreeOnLargest(worker, change) > TOLERANCE);
    if (worker == 0) {
      double mean = Arrays.stream(guesses[steps % 2]).sum() / SIZE;
      System.out.printf(Locale.ROOT, "After %d steps the mean of x is %.4f%n", steps, mean);
    }
  }

  /** Improves this worker's part of the guess, and returns the largest change. */
  @Profiled(name = "sweep")
  private double sweep(int worker, double[] guess, double[] better) {
    int first = firstRowOf(worker);
    int end = firstRowOf(worker + 1);
    Profile.value('H', "entries swept", matrix.entriesBefore(end) - matrix.entriesBefore(first));
    double change = 0;
    for (int row = first; row < end; row++) {
      better[row] = 1 - matrix.offDiagonalTimes(row, guess);
      change = Math.max(change, Math.abs(better[row] - guess[row]));
    }
    return change;
  }

  @Profiled(name = "agree")
  private double agreeOnLargest(int worker, double change) {
    changes[worker] = change;
    barrier();
    double largest = Arrays.stream(changes).max().orElseThrow();
    barrier();
    return largest;
  }

  @SuppressWarnings("try") // The scope is only there to be closed.
  private void barrier() {
    try (var in = BARRIER.enter()) {
      workers.arriveAndAwaitAdvance();
    }
  }
}
