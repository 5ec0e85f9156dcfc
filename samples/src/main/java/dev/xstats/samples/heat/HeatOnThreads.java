package dev.xstats.samples.heat;

import dev.xstats.samples.net.QueueTransport;

/** Runs {@link Heat} with a thread for each node. */
public final class HeatOnThreads {
  private HeatOnThreads() {}

  /** Takes the number of nodes (4) and of steps (500). */
  public static void main(String[] args) {
    int nodes = args.length > 0 ? Integer.parseInt(args[0]) : 4;
    int steps = args.length > 1 ? Integer.parseInt(args[1]) : 500;
    for (Heat node : QueueTransport.connect(nodes).stream().map(Heat::new).toList()) {
      new Thread(() -> node.run(steps)).start();
    }
  }
}
