package dev.xstats.samples.match;

import dev.xstats.XStats;
import dev.xstats.samples.net.SocketTransport;
import dev.xstats.samples.net.Transport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Passes blocks round a ring of ranks that {@code mpirun} has started, and adds up all that each
 * rank has seen. Barriers decide which messages are early, so every run gives the same counts.
 */
public final class Ring {
  private static final int ROUNDS = 10;
  private static final int BLOCK_WORDS = 512;
  private static final int BLOCK = 0;
  private static final int CHECKSUM = 1;
  private static final int RESULT = 2;

  private final MatchEngine engine;
  private final int rank;
  private final int size;
  private List<double[]> blocks;
  private double seen;

  private Ring(Transport transport, int blockCount) {
    engine = new MatchEngine(transport);
    rank = transport.node();
    size = transport.nodes();
    double[] block = new double[BLOCK_WORDS];
    Arrays.fill(block, rank + 1);
    blocks = Stream.generate(block::clone).limit(blockCount).toList();
  }

  /** Takes an empty folder for the ranks' sockets, and the number of blocks that each rank has. */
  public static void main(String[] args) throws IOException {
    int size = fromMpirun("OMPI_COMM_WORLD_SIZE");
    if (args.length != 2 || size < 2) {
      System.err.println("Usage: mpirun -n RANKS java " + Ring.class.getName() + " FOLDER BLOCKS");
      System.exit(2);
    }
    int blockCount = Integer.parseInt(args[1]);
    XStats.reportSetting("Blocks per Rank", blockCount);
    new Ring(
            new SocketTransport(Path.of(args[0]), fromMpirun("OMPI_COMM_WORLD_RANK"), size),
            blockCount)
        .run();
  }

  private static int fromMpirun(String variable) {
    return Integer.parseInt(Objects.requireNonNullElse(System.getenv(variable), "0"));
  }

  private void run() {
    // The first round warms up, and is left out of the statistics.
    round();
    MatchStatistics.zero();
    for (int round = 0; round < ROUNDS; round++) {
      round();
    }
    List<Request> results =
        IntStream.range(1, rank == 0 ? size : 1)
            .mapToObj(peer -> engine.receive(peer, RESULT))
            .toList();
    engine.barrier();
    if (rank == 0) {
      double others = results.stream().mapToDouble(result -> engine.await(result)[0]).sum();
      System.out.println("The ranks saw a total of " + (long) (seen + others));
      MatchStatistics.write(System.out);
    } else {
      engine.await(engine.send(0, RESULT, new double[] {seen}));
    }
  }

  /** Two shifts: one whose messages find their receives waiting, and one whose messages wait. */
  private void round() {
    List<Request> receives = startReceives();
    engine.barrier();
    finish(startSends(), receives);

    List<Request> sends = startSends();
    engine.barrier();
    finish(sends, startReceives());
  }

  /** Starts the sends of one shift. The checksum is started last, and overtakes the blocks. */
  private List<Request> startSends() {
    int right = (rank + 1) % size;
    return Stream.concat(
            blocks.stream().map(block -> engine.send(right, BLOCK, block)),
            Stream.of(sum(blocks)).map(sum -> engine.send(right, CHECKSUM, new double[] {sum})))
        .toList();
  }

  private List<Request> startReceives() {
    int left = (rank + size - 1) % size;
    return IntStream.rangeClosed(0, blocks.size())
        .mapToObj(i -> engine.receive(left, i < blocks.size() ? BLOCK : CHECKSUM))
        .toList();
  }

  private void finish(List<Request> sends, List<Request> receives) {
    sends.forEach(engine::await);
    List<double[]> received = receives.stream().map(engine::await).toList();
    blocks = received.subList(0, blocks.size());
    if (sum(blocks) != received.get(blocks.size())[0]) {
      throw new IllegalStateException("The blocks do not match their checksum");
    }
    seen += sum(blocks);
  }

  private static double sum(List<double[]> blocks) {
    return blocks.stream().flatMapToDouble(Arrays::stream).sum();
  }
}
