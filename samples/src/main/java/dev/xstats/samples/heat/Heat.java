package dev.xstats.samples.heat;

import dev.xstats.samples.net.Endpoint;
import dev.xstats.samples.net.Team;
import dev.xstats.samples.net.Transport;
import java.util.Arrays;
import java.util.Locale;

/**
 * Heat spreading round a ring-shaped plate, of which each node owns a band of rows. Each step sends
 * the band's edge rows to the neighbours; at the end node 0 gathers the plate.
 */
final class Heat {
  private static final int WIDTH = 64;
  private static final int PLATE_ROWS = 240;
  private static final double SPREAD = 0.2;

  private final Team team;
  private final int rows;

  /** The segment holds a neighbour's edge row, the band, the other's edge row, and the plate. */
  private final double[] cells;

  Heat(Transport transport) {
    if (PLATE_ROWS % transport.nodes() != 0) {
      throw new IllegalArgumentException("The number of nodes must divide " + PLATE_ROWS);
    }
    rows = PLATE_ROWS / transport.nodes();
    Endpoint net = new Endpoint(transport, at(rows + 2 + PLATE_ROWS));
    team = new Team(net);
    cells = net.segment();
  }

  private static int at(int row) {
    return row * WIDTH;
  }

  /** Runs this node's part. Node 0 prints the result, which is the same for any number of nodes. */
  void run(int steps) {
    if (team.isLeader()) {
      cells[at(1) + WIDTH / 2] = 1000;
    }
    for (int step = 0; step < steps; step++) {
      team.shift(-1, at(rows + 1), at(1), WIDTH);
      team.shift(+1, at(0), at(rows), WIDTH);
      team.settle();
      spread();
      team.settle();
    }
    if (team.isLeader()) {
      gatherAndPrint(steps);
    }
    team.settle();
  }

  private void spread() {
    double[] old = Arrays.copyOf(cells, at(rows + 2));
    for (int row = 1; row <= rows; row++) {
      for (int column = 0; column < WIDTH; column++) {
        int i = at(row) + column;
        double left = old[at(row) + (column + WIDTH - 1) % WIDTH];
        double right = old[at(row) + (column + 1) % WIDTH];
        cells[i] += SPREAD * (left + right + old[i - WIDTH] + old[i + WIDTH] - 4 * old[i]);
      }
    }
  }

  private void gatherAndPrint(int steps) {
    team.gather(at(1), at(rows + 2), at(rows));
    var plate = Arrays.stream(cells, at(rows + 2), cells.length).summaryStatistics();
    System.out.printf(
        Locale.ROOT,
        "After %d steps: total heat %.3f, hottest cell %.6f%n",
        steps,
        plate.getSum(),
        plate.getMax());
  }
}
