package dev.xstats.samples.match;

import dev.xstats.XStats;
import dev.xstats.samples.net.Message;
import dev.xstats.samples.net.Transport;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * One rank's sends and receives, for one thread. A small message goes at once, and a large one only
 * when the rank next waits, so a small one can overtake it.
 */
public final class MatchEngine {
  private static final int EAGER_LIMIT_BYTES = 1024;

  private final Transport transport;
  private final List<Mailbox> mailboxes;
  private final int[] sentTo;
  private final Queue<Runnable> largeSends = new ArrayDeque<>();

  /** The arrivals at odd and at even barriers: a peer can be one barrier ahead, but not two. */
  private final int[] arrivals = new int[2];

  private int barriers;

  /** Makes the engine of one rank. */
  public MatchEngine(Transport transport) {
    this.transport = transport;
    this.mailboxes = Stream.generate(Mailbox::new).limit(transport.nodes()).toList();
    this.sentTo = new int[transport.nodes()];
    XStats.reportSetting("Message Eager Limit (Bytes)", EAGER_LIMIT_BYTES);
  }

  /** Starts a send to another rank. The words must not change until it has been waited for. */
  public Request send(int peer, int tag, double[] words) {
    MatchStats.countSends();
    Request send = new Request(true, peer, tag);
    Message.Tagged message = new Message.Tagged(transport.node(), sentTo[peer]++, tag, words);
    if (Mailbox.bytes(message) <= EAGER_LIMIT_BYTES) {
      transmit(send, message);
    } else {
      largeSends.add(() -> transmit(send, message));
    }
    return send;
  }

  private void transmit(Request send, Message.Tagged message) {
    transport.send(send.peer, message);
    send.complete(message.words());
    MatchStats.countSendsComplete();
  }

  /** Starts receiving the next message of a rank that has this tag. */
  public Request receive(int peer, int tag) {
    MatchStats.countRecvs();
    Request receive = new Request(false, peer, tag);
    mailboxes.get(peer).post(receive);
    return receive;
  }

  /** Waits for a request, and returns the words of its message. */
  public double[] await(Request request) {
    progressUntil(request::isComplete);
    if (request.isSend) {
      MatchStats.countSendWaitsComplete();
    } else {
      MatchStats.countRecvWaitsComplete();
    }
    return request.words();
  }

  /** Waits until every rank has called this, and all that they sent here before has arrived. */
  public void barrier() {
    int barrier = barriers++;
    transmitLargeSends();
    for (int peer = 0; peer < transport.nodes(); peer++) {
      if (peer != transport.node()) {
        transport.send(peer, new Message.Arrival(barrier));
      }
    }
    progressUntil(() -> arrivals[barrier % 2] == transport.nodes() - 1);
    arrivals[barrier % 2] = 0;
  }

  private void transmitLargeSends() {
    while (!largeSends.isEmpty()) {
      largeSends.remove().run();
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // There may be more ranks than cores.
  private void progressUntil(BooleanSupplier done) {
    transmitLargeSends();
    while (!done.getAsBoolean()) {
      Message message = transport.receive();
      if (message instanceof Message.Tagged tagged) {
        mailboxes.get(tagged.sender()).arrive(tagged);
      } else if (message instanceof Message.Arrival arrival) {
        arrivals[arrival.barrier() % 2]++;
      } else {
        Thread.yield();
      }
    }
  }
}
