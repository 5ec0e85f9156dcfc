package dev.xstats.samples.stencil;

import dev.xstats.Timeline;
import dev.xstats.samples.net.Message;
import dev.xstats.samples.net.Transport;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Sends and receives messages of one number. Each carries its message link, so that the timeline
 * can draw an arrow.
 */
final class Links {
  private static final long POLL_NANOS = 50_000;
  private static final long PATIENCE_NANOS = TimeUnit.MINUTES.toNanos(1);

  private final Transport transport;
  private final List<Message.Tagged> early = new ArrayList<>();

  Links(Transport transport) {
    this.transport = transport;
  }

  /** Sends one message, to any number of ranks. */
  void send(int tag, double value, int... peers) {
    long link = Timeline.send('A', Double.BYTES);
    double[] words = {value, Double.longBitsToDouble(link)};
    for (int peer : peers) {
      transport.send(peer, new Message.Tagged(transport.node(), 0, tag, words));
    }
  }

  /** Waits for the next message of a rank that has this tag. */
  double receive(int tag, int peer) {
    double[] words;
    Timeline.beginIdle();
    try {
      words = await(tag, peer).words();
    } finally {
      Timeline.endIdle();
    }
    Timeline.receive('A', Double.doubleToRawLongBits(words[1]));
    return words[0];
  }

  private Message.Tagged await(int tag, int peer) {
    long start = System.nanoTime();
    while (System.nanoTime() - start < PATIENCE_NANOS) {
      for (Message next = transport.receive(); next != null; next = transport.receive()) {
        early.add((Message.Tagged) next);
      }
      for (int i = 0; i < early.size(); i++) {
        if (early.get(i).tag() == tag && early.get(i).sender() == peer) {
          return early.remove(i);
        }
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
    throw new IllegalStateException("Rank " + peer + " does not answer");
  }
}
