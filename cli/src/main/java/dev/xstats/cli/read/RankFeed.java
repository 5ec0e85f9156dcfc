package dev.xstats.cli.read;

import dev.xstats.cli.model.TimelineRank;
import dev.xstats.output.PerfettoFormat;
import java.util.ArrayList;
import java.util.List;

/** One rank of a Perfetto file while it is read: its threads, and what is amiss with it. */
final class RankFeed {
  final TimelineRank rank;
  long format;
  long last;
  long dropped;
  long overwritten;
  long endsWithoutBegin;
  boolean whole;

  private final TimelineFeed feed;
  private final List<ThreadFeed> threads = new ArrayList<>();
  private final List<ThreadFeed> lanes = new ArrayList<>();
  private int describedLanes;

  RankFeed(TimelineRank rank, TimelineFeed feed) {
    this.rank = feed.newRank(rank);
    this.feed = feed;
    this.last = rank.origin();
  }

  void reach(long time) {
    last = Math.max(last, time);
  }

  /** Undoes the spreading that keeps the tids of ranks apart. */
  ThreadFeed newThread(long tid, String name) {
    return add(Math.max(0, Math.floorDiv(tid - 1 - rank.number(), rank.size()) + 1), name);
  }

  ThreadFeed newLane() {
    return lane(describedLanes++);
  }

  /** Where the timers go that virtual threads stopped. */
  ThreadFeed firstLane() {
    return lane(0);
  }

  /** A thread that hung has been in its spans until the last event of any thread. */
  void closeThreads() {
    threads.forEach(thread -> thread.close(last));
    threads.clear();
    lanes.clear();
  }

  private ThreadFeed lane(int index) {
    if (index == lanes.size()) {
      lanes.add(add(-1 - index, PerfettoFormat.VIRTUAL_LANE));
    }
    return lanes.get(index);
  }

  private ThreadFeed add(long id, String name) {
    ThreadFeed thread = feed.newThread(rank.number(), id, name);
    threads.add(thread);
    return thread;
  }
}
