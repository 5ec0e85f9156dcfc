package dev.xstats.samples.stencil;

import dev.xstats.Timeline;
import dev.xstats.annotations.Profiled;
import dev.xstats.samples.net.SocketTransport;
import dev.xstats.samples.net.Transport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Heat spreading round a ring, of which each rank owns an arc. One arc is far longer than the
 * others, so at each step the other ranks wait for that one.
 */
public final class Stencil {
  private static final int CELLS = 40_000;
  private static final int SLOW_FACTOR = 20;
  private static final int STEPS = 200;
  private static final double SPREAD = 0.25;

  private static final int START = 0;
  private static final int LEFTWARD = 1;
  private static final int RIGHTWARD = 2;
  private static final int TOTAL = 3;

  private final int rank;
  private final int ranks;
  private final Links links;

  /** The heat of this rank's arc. The first and last cells are copies of the neighbours' edges. */
  private double[] cells;

  private double[] next;

  private Stencil(Transport transport, int slowRank) {
    rank = transport.node();
    ranks = transport.nodes();
    links = new Links(transport);
    cells = new double[(rank == slowRank ? CELLS * SLOW_FACTOR : CELLS) + 2];
    next = cells.clone();
  }

  /** Takes the sockets' folder, the rank, the number of ranks (2 or more), and the slow rank. */
  public static void main(String[] args) throws IOException {
    Transport transport =
        new SocketTransport(Path.of(args[0]), Integer.parseInt(args[1]), Integer.parseInt(args[2]));
    new Stencil(transport, Integer.parseInt(args[3])).run();
  }

  private void run() {
    cells[1] = shareHeat(1000);
    Timeline.memory();
    for (int step = 0; step < STEPS; step++) {
      exchange();
      relax();
      Timeline.value('H', "edge", cells[1]);
    }
    Timeline.mark('H', "solved");
    printTotal();
  }

  /** One send that every other rank receives. */
  @Profiled
  private double shareHeat(double total) {
    if (rank != 0) {
      return links.receive(START, 0);
    }
    links.send(START, total / ranks, IntStream.range(1, ranks).toArray());
    return total / ranks;
  }

  @Profiled
  private void exchange() {
    int left = (rank + ranks - 1) % ranks;
    int right = (rank + 1) % ranks;
    links.send(LEFTWARD, cells[1], left);
    links.send(RIGHTWARD, cells[cells.length - 2], right);
    cells[0] = links.receive(RIGHTWARD, left);
    cells[cells.length - 1] = links.receive(LEFTWARD, right);
  }

  @Profiled
  private void relax() {
    double[] old = cells;
    for (int i = 1; i < old.length - 1; i++) {
      next[i] = old[i] + SPREAD * (old[i - 1] - 2 * old[i] + old[i + 1]);
    }
    cells = next;
    next = old;
  }

  @Profiled
  private void printTotal() {
    double total = Arrays.stream(cells, 1, cells.length - 1).sum();
    if (rank != 0) {
      links.send(TOTAL, total, 0);
      return;
    }
    for (int peer = 1; peer < ranks; peer++) {
      total += links.receive(TOTAL, peer);
    }
    System.out.printf(Locale.ROOT, "After %d steps: total heat %.3f%n", STEPS, total);
  }
}
