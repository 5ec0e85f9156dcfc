package dev.xstats.samples.net;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins nodes that are threads of one JVM. */
public record QueueTransport(int node, List<Queue<Message>> inboxes) implements Transport {
  /** One transport for each of {@code nodes} threads. */
  public static List<Transport> connect(int nodes) {
    List<Queue<Message>> inboxes =
        Stream.<Queue<Message>>generate(ConcurrentLinkedQueue::new).limit(nodes).toList();
    return IntStream.range(0, nodes)
        .<Transport>mapToObj(n -> new QueueTransport(n, inboxes))
        .toList();
  }

  @Override
  public int nodes() {
    return inboxes.size();
  }

  @Override
  public void send(int peer, Message message) {
    inboxes.get(peer).add(message);
  }

  @Override
  public @Nullable Message receive() {
    return inboxes.get(node).poll();
  }
}
