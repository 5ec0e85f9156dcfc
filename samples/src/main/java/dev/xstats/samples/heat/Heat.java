package dev.xstats.samples.heat;

import dev.xstats.samples.net.Endpoint;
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

  private final Endpoint net;
  private final int rows;

  /** The segment holds a neighbour's edge row, the band, the other's edge row, and the plate. */
  private final double[] cells;

  Heat(Transport transport) {
    if (PLATE_ROWS % transport.nodes() != 0) {
      throw new IllegalArgumentException("The number of nodes must divide " + PLATE_ROWS);
    }
    rows = PLATE_ROWS / transport.nodes();
    net = new Endpoint(transport, at(rows + 2 + PLATE_ROWS));
    cells = net.segment();
  }

  private static int at(int row) {
    return row * WIDTH;
  }

  /** Runs this node's part. Node 0 prints the result, which is the same for any number of nodes. */
  void run(int steps) {
    if (net.node() == 0) {
      cells[at(1) + WIDTH / 2] = 1000;
    }
    for (int step = 0; step < steps; step++) {
      exchangeEdges();
      spread();
      net.barrier();
    }
    if (net.node() == 0) {
      gatherAndPrint(steps);
    }
    net.barrier();
  }

  private void exchangeEdges() {
    int above = Math.floorMod(net.node() - 1, net.nodes());
    int below = (net.node() + 1) % net.nodes();
    net.put(above, at(rows + 1), at(1), WIDTH);
    net.put(below, at(0), at(rows), WIDTH);
    if (!net.trySync()) {
      net.waitSync();
    }
    net.barrier();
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
    for (int node = 0; node < net.nodes(); node++) {
      net.get(node, at(1), at(rows + 2 + node * rows), at(rows));
    }
    net.waitSync();
    var plate = Arrays.stream(cells, at(rows + 2), cells.length).summaryStatistics();
    System.out.printf(
        Locale.ROOT,
        "After %d steps: total heat %.3f, hottest cell %.6f%n",
        steps,
        plate.getSum(),
        plate.getMax());
  }
}
