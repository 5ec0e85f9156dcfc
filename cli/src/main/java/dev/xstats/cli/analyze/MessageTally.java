package dev.xstats.cli.analyze;

import dev.xstats.cli.model.Delivery;
import dev.xstats.cli.model.MessageSummary;
import dev.xstats.cli.model.SpanTotal;
import dev.xstats.cli.model.TimelineThread;
import dev.xstats.model.Buckets;
import dev.xstats.model.Histogram;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Sums the messages of a timeline. The payload of a send is its bytes, and that of a receive the
 * wait before it.
 */
final class MessageTally implements LinkJoin.Visitor {
  private static final int MOST_DELIVERIES = 20_000;
  private static final int MOST_GROUPS = 16;

  private final Greatest<Delivery> deliveries =
      new Greatest<>(MOST_DELIVERIES, Comparator.comparingLong(Delivery::waited));
  private final long[] counts = new long[MOST_GROUPS * MOST_GROUPS];
  private final long[] sizes = new long[counts.length];
  private final int ranksInAGroup;
  private final PathWalk path;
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
  MessageTally(List<TimelineThread> threads, RouteTally routes, PathWalk path) {
    this.path = path;
    this.ranksInAGroup =
        threads.stream().mapToInt(TimelineThread::rank).max().orElse(0) / MOST_GROUPS + 1;
    this.threads = threads;
    this.routes = routes;
  }

  @Override
  public void delivered(LinkJoin.End send, LinkJoin.End receive, long earlier) {
    receives++;
    int cell = groupOf(send) * MOST_GROUPS + groupOf(receive);
    counts[cell]++;
    sizes[cell] = SpanTotal.add(sizes[cell], send.payload());
    if (skew.add(send, receive)) {
      return;
    }
    long latency = receive.time() - send.time();
    boolean oneRank = threads.get(send.thread()).rank() == threads.get(receive.thread()).rank();
    (oneRank ? withinRanks : betweenRanks).add(latency);
    routes.add(send.thread(), receive.thread(), latency);
    Delivery delivery =
        new Delivery(
            send.thread(),
            send.time(),
            receive.thread(),
            receive.time(),
            WaitTracker.waited(receive.payload(), latency),
            send.payload());
    deliveries.offer(delivery);
    if (delivery.waited() > 0) {
      path.add(delivery);
    }
  }

  private int groupOf(LinkJoin.End end) {
    return threads.get(end.thread()).rank() / ranksInAGroup;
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

  /** Takes the thread whose spans and messages ended last, and when that was. */
  MessageSummary finish(int mostRoutes, int lastThread, long end) {
    List<MessageSummary.Traffic> traffic =
        IntStream.range(0, counts.length)
            .filter(cell -> counts[cell] > 0)
            .mapToObj(
                cell ->
                    new MessageSummary.Traffic(
                        cell / MOST_GROUPS * ranksInAGroup,
                        cell % MOST_GROUPS * ranksInAGroup,
                        counts[cell],
                        sizes[cell]))
            .toList();
    return new MessageSummary(
        sends,
        bytes,
        receives,
        neverReceived,
        neverSent,
        withinRanks.finish(),
        betweenRanks.finish(),
        routes.slowest(mostRoutes),
        skew.finish(threads),
        deliveries.greatestFirst(),
        traffic,
        ranksInAGroup,
        path.walk(lastThread, end));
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
