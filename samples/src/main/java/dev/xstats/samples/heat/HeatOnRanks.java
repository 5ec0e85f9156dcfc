package dev.xstats.samples.heat;

import dev.xstats.samples.net.SocketTransport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Runs {@link Heat} with a JVM for each node. They inherit this one's {@code XSTATS_} variables.
 */
public final class HeatOnRanks {
  private HeatOnRanks() {}

  /** One rank, as the launcher starts it. */
  public static final class Rank {
    private Rank() {}

    /** Takes the sockets' folder, the rank, the number of ranks, and the number of steps. */
    public static void main(String[] args) throws IOException {
      new Heat(
              new SocketTransport(
                  Path.of(args[0]), Integer.parseInt(args[1]), Integer.parseInt(args[2])))
          .run(Integer.parseInt(args[3]));
    }
  }

  /** Takes the number of ranks (2) and of steps (100). */
  public static void main(String[] args) throws IOException, InterruptedException {
    int ranks = args.length > 0 ? Integer.parseInt(args[0]) : 2;
    int steps = args.length > 1 ? Integer.parseInt(args[1]) : 100;
    Path sockets = Files.createTempDirectory("heat");
    List<Process> processes = new ArrayList<>();
    try {
      BlockingQueue<Integer> statuses = new LinkedBlockingQueue<>();
      for (int rank = 0; rank < ranks; rank++) {
        Process process = start(sockets, rank, ranks, steps);
        processes.add(process);
        var unused = process.onExit().thenAccept(ended -> statuses.add(ended.exitValue()));
      }
      for (int rank = 0; rank < ranks; rank++) {
        if (statuses.take() != 0) {
          throw new IllegalStateException("A rank failed");
        }
      }
    } finally {
      // The others would wait for a failed rank for ever.
      processes.forEach(Process::destroy);
    }
    Files.delete(sockets);
  }

  private static Process start(Path sockets, int rank, int ranks, int steps) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder builder =
        new ProcessBuilder(
            java,
            "-cp",
            System.getProperty("java.class.path"),
            Rank.class.getName(),
            sockets.toString(),
            "" + rank,
            "" + ranks,
            "" + steps);
    builder.environment().putAll(Map.of("XSTATS_RANK", "" + rank, "XSTATS_SIZE", "" + ranks));
    return builder.inheritIO().start();
  }
}
