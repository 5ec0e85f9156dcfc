package dev.xstats.cli.analyze;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import dev.xstats.cli.model.MessageSummary.Route;
import dev.xstats.cli.model.TimelineThread;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * Sums latency by pair of threads. All-to-all traffic has too many pairs for the heap, so they
 * spill to disk.
 */
final class RouteTally implements AutoCloseable {
  private static final int PAIRS_IN_HEAP = 1 << 15;
  private static final Comparator<Route> BY_PAIR =
      Comparator.comparing(Route::from, TimelineThread.ORDER)
          .thenComparing(Route::to, TimelineThread.ORDER);

  private final List<TimelineThread> threads;
  private final Map<Long, Route> recent = new HashMap<>();
  private final SpillSort<Route> parts = new SpillSort<>(BY_PAIR, new RouteCodec());

  RouteTally(List<TimelineThread> threads) {
    this.threads = threads.stream().map(new ThreadGroups()::firstOfGroup).toList();
  }

  void add(int from, int to, long latency) {
    Route one = new Route(threads.get(from), threads.get(to), 1, (double) latency, latency);
    recent.merge(
        (long) one.from().index() * threads.size() + one.to().index(), one, RouteTally::sum);
    if (recent.size() == PAIRS_IN_HEAP) {
      spill();
    }
  }

  List<Route> slowest(int most) {
    spill();
    TreeSet<Route> slowest =
        new TreeSet<>(Comparator.comparingDouble(Route::mean).reversed().thenComparing(BY_PAIR));
    Route part = parts.next();
    while (part != null) {
      Route route = part;
      for (part = parts.next(); part != null && BY_PAIR.compare(route, part) == 0; ) {
        route = sum(route, part);
        part = parts.next();
      }
      slowest.add(route);
      if (slowest.size() > most) {
        slowest.pollLast();
      }
    }
    return List.copyOf(slowest);
  }

  @Override
  public void close() {
    parts.close();
  }

  private void spill() {
    recent.values().forEach(parts::add);
    recent.clear();
  }

  private static Route sum(Route one, Route other) {
    return new Route(
        one.from(),
        one.to(),
        one.count() + other.count(),
        one.sum() + other.sum(),
        Math.max(one.max(), other.max()));
  }

  private final class RouteCodec implements SpillSort.Codec<Route> {
    @Override
    public void write(Route route, CodedOutputStream out) throws IOException {
      out.writeInt32NoTag(route.from().index());
      out.writeInt32NoTag(route.to().index());
      out.writeInt64NoTag(route.count());
      out.writeDoubleNoTag(route.sum());
      out.writeInt64NoTag(route.max());
    }

    @Override
    public Route read(CodedInputStream in) throws IOException {
      TimelineThread from = threads.get(in.readInt32());
      TimelineThread to = threads.get(in.readInt32());
      return new Route(from, to, in.readInt64(), in.readDouble(), in.readInt64());
    }
  }
}
