package dev.xstats.cli.analyze;

import dev.xstats.cli.model.MessageSummary;
import dev.xstats.cli.model.TimelineThread;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts the receives that are earlier than their sends, which shows that two clocks disagree. */
final class SkewTally {
  private long count;
  private long worst;
  private int from;
  private int to;

  /** Counts the receive if it is earlier than its send, and returns whether it is. */
  boolean add(LinkJoin.End send, LinkJoin.End receive) {
    long early = send.time() - receive.time();
    if (early <= 0) {
      return false;
    }
    count++;
    if (early > worst) {
      worst = early;
      from = send.thread();
      to = receive.thread();
    }
    return true;
  }

  MessageSummary.@Nullable Skew finish(List<TimelineThread> threads) {
    return count == 0
        ? null
        : new MessageSummary.Skew(count, worst, threads.get(from), threads.get(to));
  }
}
