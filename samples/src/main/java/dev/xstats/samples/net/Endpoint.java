package dev.xstats.samples.net;

import java.util.Arrays;
import java.util.function.BooleanSupplier;

/**
 * One node's view of the job: a segment of memory that other nodes can put to and get from. It is
 * used by one thread, and serves the others whenever it polls.
 */
public final class Endpoint {
  private static final double[] NO_WORDS = {};

  private final Transport transport;
  private final double[] segment;
  private int transfersInFlight;
  private int barriersPassed;

  /** The arrivals at odd and at even barriers: a peer can be one barrier ahead, but not two. */
  private final int[] arrivals = new int[2];

  /** Makes an endpoint with a segment of {@code words} zeros. */
  public Endpoint(Transport transport, int words) {
    this.transport = transport;
    this.segment = new double[words];
  }

  /** This node's number, from 0. */
  public int node() {
    return transport.node();
  }

  /** How many nodes there are. */
  public int nodes() {
    return transport.nodes();
  }

  /** This node's memory. */
  public double[] segment() {
    return segment;
  }

  /** Starts copying words of this segment to that of {@code peer}. */
  public void put(int peer, int to, int from, int length) {
    if (peer == node()) {
      NetStats.recordPutLocal(bytes(length));
      System.arraycopy(segment, from, segment, to, length);
    } else {
      NetStats.recordPut(bytes(length), peer);
      startTransfer(peer, new Message.Put(node(), to, words(from, length)));
    }
  }

  /** Starts copying words of the segment of {@code peer} to this one. */
  public void get(int peer, int from, int to, int length) {
    if (peer == node()) {
      NetStats.recordGetLocal(bytes(length));
      System.arraycopy(segment, from, segment, to, length);
    } else {
      NetStats.recordGet(bytes(length), peer);
      startTransfer(peer, new Message.Get(node(), from, length, to));
    }
  }

  /** Whether every transfer of this node has finished. */
  public boolean trySync() {
    poll();
    boolean finished = transfersInFlight == 0;
    NetStats.recordTrySync(finished ? 1 : 0);
    return finished;
  }

  /** Waits until every transfer of this node has finished. */
  public void waitSync() {
    long start = NetStats.startWaitSync();
    pollUntil(() -> transfersInFlight == 0);
    NetStats.stopWaitSync(start);
  }

  /** Waits until every node has called this. */
  public void barrier() {
    long start = NetStats.startBarrierWait();
    int barrier = barriersPassed++;
    NetStats.trace('B', "entering barrier %d", barrier);
    for (int peer = 0; peer < nodes(); peer++) {
      if (peer != node()) {
        transport.send(peer, new Message.Arrival(barrier));
      }
    }
    NetStats.countAmRequest(nodes() - 1);
    pollUntil(() -> arrivals[barrier % 2] == nodes() - 1);
    arrivals[barrier % 2] = 0;
    NetStats.stopBarrierWait(start);
  }

  private void startTransfer(int peer, Message request) {
    NetStats.countAmRequest();
    transfersInFlight++;
    transport.send(peer, request);
  }

  @SuppressWarnings("ThreadPriorityCheck") // There may be more nodes than cores.
  private void pollUntil(BooleanSupplier done) {
    for (poll(); !done.getAsBoolean(); poll()) {
      Thread.yield();
    }
  }

  private void poll() {
    NetStats.countPoll();
    for (Message message = transport.receive(); message != null; message = transport.receive()) {
      handle(message);
    }
  }

  private void handle(Message message) {
    if (message instanceof Message.Put put) {
      store(put.offset(), put.words());
      reply(put.sender(), new Message.Reply(0, NO_WORDS));
    } else if (message instanceof Message.Get get) {
      reply(get.sender(), new Message.Reply(get.replyOffset(), words(get.offset(), get.length())));
    } else if (message instanceof Message.Reply reply) {
      store(reply.offset(), reply.words());
      transfersInFlight--;
    } else if (message instanceof Message.Arrival arrival) {
      arrivals[arrival.barrier() % 2]++;
    }
  }

  private void reply(int peer, Message.Reply reply) {
    NetStats.countAmReply();
    transport.send(peer, reply);
  }

  private double[] words(int offset, int length) {
    return Arrays.copyOfRange(segment, offset, offset + length);
  }

  private void store(int offset, double[] words) {
    System.arraycopy(words, 0, segment, offset, words.length);
  }

  private static long bytes(int words) {
    return (long) words * Double.BYTES;
  }
}
