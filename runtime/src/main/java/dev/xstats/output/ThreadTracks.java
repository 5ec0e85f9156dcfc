package dev.xstats.output;

import dev.xstats.event.OpenSpans;
import dev.xstats.event.ThreadNames;
import dev.xstats.text.Messages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where each thread's events go in a timeline. A platform thread has a track of its own. There may
 * be millions of virtual threads, so each borrows a lane, for as long as it has a span open.
 */
final class ThreadTracks {
  private static final int LEAST_BEFORE_A_SWEEP = 1024;

  /** Bounds what virtual threads leave behind that die inside a span. */
  private static final int MOST_LANES_ON_LOAN = 100_000;

  /** One thread's place in the file. */
  static final class Track {
    final long thread;
    final Sequence sequence;
    final Lanes timers;
    final boolean isBorrowed;
    final OpenSpans open = new OpenSpans();

    /** The time of its latest begin or end. */
    long spanTime;

    private boolean hasEnded;

    private Track(long thread, Sequence sequence, Lanes timers, boolean isBorrowed) {
      this.thread = thread;
      this.sequence = sequence;
      this.spanTime = sequence.time;
      this.timers = timers;
      this.isBorrowed = isBorrowed;
    }

    /** Whether an event inside this many spans must say whose it is. */
    boolean namesItsThreadAt(int depth) {
      return isBorrowed && depth == 0;
    }
  }

  private final PerfettoPackets packets;
  private final ThreadNames names;
  private final Consumer<Track> closeSpans;
  private final Lanes.Budget budget = new Lanes.Budget();
  private final Lanes virtualThreads;
  private final Lanes virtualTimers;
  final Lanes jvmPauses;
  private final Map<Long, Track> own = new HashMap<>();
  private final Map<Long, Track> borrowed = new LinkedHashMap<>();
  private @Nullable Track current;
  private int sweepAt = LEAST_BEFORE_A_SWEEP;

  /** {@code closeSpans} is called for a track that is about to be forgotten. */
  ThreadTracks(
      PerfettoPackets packets, Sequence process, ThreadNames names, Consumer<Track> closeSpans) {
    this.packets = packets;
    this.names = names;
    this.closeSpans = closeSpans;
    virtualThreads = new Lanes(packets, PerfettoFormat.VIRTUAL_LANE, process, budget);
    virtualTimers = new Lanes(packets, PerfettoFormat.TIMER_LANE, process, budget);
    jvmPauses = new Lanes(packets, PerfettoFormat.PAUSE_LANE, process, budget);
  }

  /** The track for an event at {@code time}. Give it to {@link #release} afterwards. */
  Track of(long thread, long time) {
    Track track = current;
    if (track == null || track.thread != thread) {
      track = platformTrack(thread);
      track = track != null ? track : borrow(thread, time);
      current = track;
    }
    return track;
  }

  Lanes timersOf(long thread) {
    Track track = current;
    if (track == null || track.thread != thread) {
      track = platformTrack(thread);
      current = track;
    }
    return track != null ? track.timers : virtualTimers;
  }

  private @Nullable Track platformTrack(long thread) {
    Track track = own.get(thread);
    String name = track == null ? names.of(thread) : null;
    if (name != null) {
      Sequence sequence = packets.thread(thread, Messages.truncate(name));
      track =
          new Track(
              thread,
              sequence,
              new Lanes(packets, PerfettoFormat.TIMER_LANE, sequence, budget),
              false);
      own.put(thread, track);
    }
    return track;
  }

  private Track borrow(long thread, long time) {
    Track track = borrowed.get(thread);
    if (track == null) {
      if (borrowed.size() == MOST_LANES_ON_LOAN) {
        Track eldest = borrowed.values().iterator().next();
        closeSpans.accept(eldest);
        giveBack(eldest);
      }
      track = new Track(thread, virtualThreads.take(time), virtualTimers, true);
      borrowed.put(thread, track);
    }
    return track;
  }

  void release(Track track) {
    if (track.isBorrowed && track.open.size() == 0) {
      giveBack(track);
    }
  }

  private void giveBack(Track track) {
    borrowed.remove(track.thread);
    virtualThreads.giveBack(track.sequence);
    current = null;
  }

  /** Forgets the threads that had ended by the sweep before, whose last events are in by now. */
  void forgetEnded() {
    if (own.size() < sweepAt) {
      return;
    }
    for (Track track : new ArrayList<>(own.values())) {
      if (track.hasEnded) {
        closeSpans.accept(track);
        track.timers.forgetAll();
        own.remove(track.thread);
      }
      track.hasEnded = !names.isRunning(track.thread);
    }
    current = null;
    sweepAt = own.size() + Math.max(LEAST_BEFORE_A_SWEEP, own.size() / 2);
  }

  List<Track> all() {
    List<Track> tracks = new ArrayList<>(own.values());
    tracks.addAll(borrowed.values());
    return tracks;
  }

  /** Whether a track's thread may yet have ended its open spans. */
  boolean mayBeRunning(Track track) {
    return track.isBorrowed || names.isRunning(track.thread);
  }
}
