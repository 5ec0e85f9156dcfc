package dev.xstats.samples.match;

import dev.xstats.samples.net.Message.Tagged;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Queue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Pairs the messages of one sender with receives by tag, in the order in which both were made. */
final class Mailbox {
  private final Queue<Request> waiting = new ArrayDeque<>();
  private final Queue<Tagged> early = new ArrayDeque<>();
  private final Map<Integer, Tagged> ahead = new HashMap<>();
  private int nextSequence;

  void post(Request receive) {
    Tagged message = removeFirst(early, held -> held.tag() == receive.tag);
    if (message == null) {
      waiting.add(receive);
    } else {
      MatchStats.countEarlyArrivalsMatched();
      MatchStats.addBufferMem(-bytes(message));
      receive.complete(message.words());
    }
  }

  void arrive(Tagged message) {
    if (message.sequence() != nextSequence) {
      MatchStats.countUnorderedMsgs();
      MatchStats.addBufferMem(bytes(message));
      ahead.put(message.sequence(), message);
      return;
    }
    deliver(message);
    for (Tagged next = ahead.remove(nextSequence);
        next != null;
        next = ahead.remove(nextSequence)) {
      MatchStats.addBufferMem(-bytes(next));
      deliver(next);
    }
  }

  private void deliver(Tagged message) {
    nextSequence++;
    Request receive = removeFirst(waiting, posted -> posted.tag == message.tag());
    if (receive == null) {
      MatchStats.countEarlyArrivals();
      MatchStats.addBufferMem(bytes(message));
      early.add(message);
    } else {
      MatchStats.countLateArrivals();
      receive.complete(message.words());
    }
  }

  static long bytes(Tagged message) {
    return (long) message.words().length * Double.BYTES;
  }

  private static <T> @Nullable T removeFirst(Queue<T> queue, Predicate<T> matches) {
    for (Iterator<T> entries = queue.iterator(); entries.hasNext(); ) {
      T entry = entries.next();
      if (matches.test(entry)) {
        entries.remove();
        return entry;
      }
    }
    return null;
  }
}
