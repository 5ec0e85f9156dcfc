package dev.xstats.cli.analyze;

import dev.xstats.cli.model.MessageSummary;
import dev.xstats.cli.model.SpanTotal;
import dev.xstats.cli.model.TimelineThread;
import dev.xstats.model.Buckets;
import dev.xstats.model.Histogram;
import java.util.List;

/** Sums the messages of a timeline. The payload of each send is its number of bytes. */
final class MessageTally implements LinkJoin.Visitor {
  private final List<TimelineThread> threads;
  private final RouteTally routes;
  private final SkewTally skew = new SkewTally();
  private final Latencies withinRanks = new Latencies();
  private final Latencies betweenRanks = new Latencies();
  private long sends;
  private long bytes;
  private long receives;
  private long neverReceived;
  private long neverSent;

  /** Takes the threads in the order of their indexes. */
  MessageTally(List<TimelineThread> threads, RouteTally routes) {
    this.threads = threads;
    this.routes = routes;
  }

  @Override
  public void delivered(LinkJoin.End send, LinkJoin.End receive, long earlier) {
    receives++;
    if (skew.add(send, receive)) {
      return;
    }
    long latency = receive.time() - send.time();
    boolean oneRank = threads.get(send.thread()).rank() == threads.get(receive.thread()).rank();
    (oneRank ? withinRanks : betweenRanks).add(latency);
    routes.add(send.thread(), receive.thread(), latency);
  }

  @Override
  public void neverSent(LinkJoin.End receive) {
    receives++;
    neverSent++;
  }

  @Override
  public void sent(LinkJoin.End send, long receivesOfIt) {
    sends++;
    bytes = SpanTotal.add(bytes, send.payload());
    neverReceived += receivesOfIt == 0 ? 1 : 0;
  }

  MessageSummary finish(int mostRoutes) {
    return new MessageSummary(
        sends,
        bytes,
        receives,
        neverReceived,
        neverSent,
        withinRanks.finish(),
        betweenRanks.finish(),
        routes.slowest(mostRoutes),
        skew.finish(threads));
  }

  private static final class Latencies {
    private final long[] buckets = new long[Buckets.LAST + 1];
    private long count;
    private long min = Long.MAX_VALUE;
    private long max;
    private double sum;

    void add(long latency) {
      buckets[Buckets.indexOf(latency)]++;
      count++;
      min = Math.min(min, latency);
      max = Math.max(max, latency);
      sum += (double) latency;
    }

    MessageSummary.Latency finish() {
      Histogram.Builder histogram = new Histogram.Builder(buckets.length);
      for (int i = 0; i < buckets.length; i++) {
        histogram.add(i, buckets[i]);
      }
      double mean = count == 0 ? 0 : sum / count;
      return new MessageSummary.Latency(count, Math.min(min, max), mean, max, histogram.build());
    }
  }
}
