package dev.xstats.samples.solver;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * A matrix with ones on its diagonal, whose later rows are fuller, as where a mesh has been refined.
 * The other entries of a row add up to less than one, so Jacobi's method converges.
 */
final class SparseMatrix {
  private static final int MOST_IN_A_ROW = 400;
  private static final double COUPLING = -0.95;

  /** Row {@code i} has the entries from {@code starts[i]} up to {@code starts[i + 1]}. */
  private final int[] starts;

  private final int[] columns;
  private final double[] values;

  SparseMatrix(int size) {
    starts = new int[size + 1];
    for (int row = 0; row < size; row++) {
      starts[row + 1] = starts[row] + 4 + (int) (MOST_IN_A_ROW * Math.pow((double) row / size, 3));
    }
    columns = new int[starts[size]];
    values = new double[starts[size]];
    SplittableRandom random = new SplittableRandom(1);
    for (int row = 0; row < size; row++) {
      for (int entry = starts[row]; entry < starts[row + 1]; entry++) {
        columns[entry] = (row + random.nextInt(1, size)) % size;
        values[entry] = COUPLING / (starts[row + 1] - starts[row]);
      }
    }
  }

  int size() {
    return starts.length - 1;
  }

  /** The number of entries off the diagonal in the rows before this one. */
  int entriesBefore(int row) {
    return starts[row];
  }

  /** The first row that has at least so many entries before it. */
  int rowAfter(int entries) {
    int found = Arrays.binarySearch(starts, entries);
    return found >= 0 ? found : -found - 1;
  }

  /** The product of a row, without its diagonal, and a vector. */
  double offDiagonalTimes(int row, double[] vector) {
    double sum = 0;
    for (int entry = starts[row]; entry < starts[row + 1]; entry++) {
      sum += values[entry] * vector[columns[entry]];
    }
    return sum;
  }
}
