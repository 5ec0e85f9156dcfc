package dev.xstats.cli.read;

import dev.xstats.cli.model.TimelineRank;
import dev.xstats.output.PerfettoFormat;
import java.util.ArrayList;
import java.util.List;

/** The state of one rank of a Perfetto file while it is read: its threads, and what it has lost. */
final class RankState {
  final TimelineRank rank;
  long format;
  long last;
  long dropped;
  long overwritten;
  long endsWithoutBegin;
  boolean whole;
  long piece;

  /** Set while a later piece begins again the spans that were open at its start. */
  boolean isCarrying;

  private final TimelineContext context;
  private final List<ThreadEmitter> threads = new ArrayList<>();
  private final List<ThreadEmitter> lanes = new ArrayList<>();
  private int describedLanes;

  RankState(TimelineRank rank, TimelineContext context) {
    this.rank = context.newRank(rank);
    this.context = context;
    this.last = rank.origin();
    this.piece = rank.piece();
  }

  void startPiece(long number) {
    endCarrying();
    piece = number;
    isCarrying = true;
    threads.forEach(ThreadEmitter::startCarrying);
  }

  void endCarrying() {
    if (isCarrying) {
      isCarrying = false;
      threads.forEach(ThreadEmitter::endCarrying);
    }
  }

  void reach(long time) {
    last = Math.max(last, time);
  }

  /** Adds a thread, whose Java id is recovered from a tid that was made unique across ranks. */
  ThreadEmitter newThread(long tid, String name) {
    return add(Math.max(0, Math.floorDiv(tid - 1 - rank.number(), rank.size()) + 1), name);
  }

  ThreadEmitter newLane() {
    return lane(describedLanes++);
  }

  /** The first lane of virtual threads, which holds the timers that they stopped. */
  ThreadEmitter firstLane() {
    return lane(0);
  }

  /**
   * Ends all threads at the rank's last event, since a thread that hung has been in its spans until
   * then.
   */
  void closeThreads() {
    endCarrying();
    threads.forEach(thread -> thread.close(last));
    threads.clear();
    lanes.clear();
  }

  private ThreadEmitter lane(int index) {
    if (index == lanes.size()) {
      lanes.add(add(-1 - index, PerfettoFormat.VIRTUAL_LANE));
    }
    return lanes.get(index);
  }

  private ThreadEmitter add(long id, String name) {
    ThreadEmitter thread = context.newThread(rank.number(), id, name);
    threads.add(thread);
    return thread;
  }
}
