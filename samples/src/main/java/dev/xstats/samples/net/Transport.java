package dev.xstats.samples.net;

import org.jspecify.annotations.Nullable;

/** Carries one node's messages. Those between two nodes arrive in order. */
public interface Transport {
  /** This node's number, from 0. */
  int node();

  /** How many nodes there are. */
  int nodes();

  /** Sends without waiting for the receiver. */
  void send(int peer, Message message);

  /** The next message, or null if none has come. */
  @Nullable Message receive();
}
