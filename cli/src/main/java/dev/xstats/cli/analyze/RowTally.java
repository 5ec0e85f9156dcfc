package dev.xstats.cli.analyze;

import dev.xstats.cli.model.ThreadId;
import dev.xstats.cli.model.TraceSection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The events of one report row, split by thread or by rank only where that is needed. */
final class RowTally {
  private final Tally unscaled = new Tally();
  private @Nullable Map<ThreadId, Tally> byThread;
  private @Nullable Map<Integer, Tally> barriersByRank;

  void add(double value) {
    unscaled.add(value);
  }

  void addForThread(ThreadId thread, double value, RowBudget budget) {
    if (byThread == null) {
      byThread = new TreeMap<>();
    }
    add(value);
    share(byThread, thread, budget).add(value);
  }

  /** Adds a barrier that stands for one in each of the rank's threads, not all known yet. */
  void addForWholeRank(int rank, double value, RowBudget budget) {
    if (barriersByRank == null) {
      barriersByRank = new TreeMap<>();
    }
    share(barriersByRank, rank, budget).add(value);
  }

  TraceSection.Row toRow(RowKey key, GasnetThreads threads, boolean listThreads) {
    Tally scaled = new Tally();
    List<TraceSection.ThreadRow> shares = new ArrayList<>(0);
    if (barriersByRank != null) {
      barriersByRank.forEach(
          (rank, tally) -> {
            scaled.add(tally, threads.onRank(rank));
            if (listThreads) {
              shares.add(new TraceSection.ThreadRow(threads.rangeLabel(rank), tally.figures()));
            }
          });
    }
    if (byThread != null) {
      byThread.forEach(
          (thread, tally) ->
              shares.add(new TraceSection.ThreadRow(threads.label(thread), tally.figures())));
    }
    double calls = unscaled.count() + (double) scaled.count() / threads.inAll();
    scaled.add(unscaled, 1);
    boolean showsCalls = !listThreads || barriersByRank == null;
    return new TraceSection.Row(
        key.position(), key.type(), key.peer(), scaled.figures(), calls, showsCalls, shares);
  }

  private static <K> Tally share(Map<K, Tally> shares, K key, RowBudget budget) {
    Tally tally = shares.get(key);
    if (tally == null) {
      budget.take();
      tally = new Tally();
      shares.put(key, tally);
    }
    return tally;
  }
}
