package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.CounterTrack;
import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.SpanKind;
import dev.xstats.cli.model.TimelineRank;
import dev.xstats.cli.read.PerfettoTrack.Counter;
import dev.xstats.cli.read.PerfettoTrack.OfRank;
import dev.xstats.cli.read.PerfettoTrack.OfThread;
import dev.xstats.cli.read.PerfettoTrack.Timers;
import dev.xstats.cli.read.PerfettoTrack.Unknown;
import dev.xstats.cli.read.PerfettoTrack.Unstarted;
import dev.xstats.output.PerfettoFormat;
import dev.xstats.output.PerfettoFormat.Event;
import dev.xstats.output.PerfettoFormat.Track;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns the packets of one XStats timeline into events. A joined or merged file has one rank after
 * another, so the tracks and sequences of each are forgotten at its end.
 */
final class PerfettoParser {
  private static final int TRACK_BYTES = 128;

  private final TimelineContext context;
  private final Consumer<RankState> onStart;
  private final Map<Long, PacketSequence> sequences = new HashMap<>();
  private final Map<Long, PerfettoTrack> tracks = new LinkedHashMap<>();
  private final Map<Long, RankState> runningByPid = new LinkedHashMap<>();
  private final List<RankState> ranks = new ArrayList<>();
  private long trackWeight;
  private int wholeRanks;

  // Packets come in runs of one sequence and one track, which spares most look-ups.
  private long sequenceId;
  private @Nullable PacketSequence sequence;
  private long trackId;
  private @Nullable PerfettoTrack track;

  PerfettoParser(TimelineContext context, Consumer<RankState> onStart) {
    this.context = context;
    this.onStart = onStart;
  }

  /** The ranks whose start has been read. */
  List<RankState> ranks() {
    return ranks;
  }

  void accept(TracePacket packet) {
    if (sequence == null || sequenceId != packet.sequence) {
      sequenceId = packet.sequence;
      sequence = sequences.computeIfAbsent(sequenceId, id -> new PacketSequence(context));
    }
    PacketSequence state = sequence;
    long time = state.advance(packet);
    if (packet.track != null) {
      describe(packet.track);
    }
    if (packet.hasEvent) {
      if (time < 0) {
        throw new BadInputException("the file is damaged: a time is out of range");
      }
      event(time, packet.event, state);
    }
  }

  /** Ends the ranks that are running. */
  void finish() {
    for (PerfettoTrack each : tracks.values()) {
      if (each instanceof Timers timers) {
        timers.end(timers.rank.last, false);
      }
    }
    runningByPid.values().forEach(RankState::closeThreads);
    runningByPid.clear();
    sequences.values().forEach(PacketSequence::close);
    sequences.clear();
    tracks.clear();
    context.budget.giveBack(trackWeight);
    trackWeight = 0;
    sequence = null;
    track = null;
  }

  private void describe(TrackDescriptor descriptor) {
    if (!tracks.containsKey(descriptor.uuid)) {
      long weight = TRACK_BYTES + HeapBudget.entryWith(descriptor.name + descriptor.description);
      trackWeight += weight;
      context.budget.take(weight);
      tracks.put(descriptor.uuid, trackOf(descriptor));
    }
  }

  private PerfettoTrack trackOf(TrackDescriptor descriptor) {
    return switch (descriptor.kind) {
      case Track.PROCESS -> new Unstarted(descriptor);
      case Track.COUNTER -> new Counter(new CounterTrack(descriptor.name, descriptor.unit));
      case Track.THREAD -> {
        RankState rank = runningByPid.get(descriptor.pid);
        if (rank == null) {
          throw new BadInputException("the file is damaged: a thread has no process");
        }
        yield new OfThread(rank, rank.newThread(descriptor.tid, descriptor.name));
      }
      default -> laneOf(descriptor.name, tracks.get(descriptor.parent));
    };
  }

  private static PerfettoTrack laneOf(String name, @Nullable PerfettoTrack parent) {
    boolean ofTimers = name.equals(PerfettoFormat.TIMER_LANE);
    if (ofTimers && parent instanceof OfThread owner) {
      return new Timers(owner.rank(), owner.thread());
    }
    if (ofTimers && parent instanceof OfRank owner) {
      return new Timers(owner.rank(), owner.rank().firstLane());
    }
    if (name.equals(PerfettoFormat.PAUSE_LANE) && parent instanceof OfRank owner) {
      return new PerfettoTrack.Pauses(owner.rank());
    }
    if (name.equals(PerfettoFormat.VIRTUAL_LANE) && parent instanceof OfRank owner) {
      return new OfThread(owner.rank(), owner.rank().newLane());
    }
    return new Unknown();
  }

  private PerfettoTrack track(long uuid) {
    if (track == null || trackId != uuid) {
      trackId = uuid;
      track = tracks.get(uuid);
      if (track == null) {
        throw new BadInputException("the file is damaged: track " + uuid + " was never described");
      }
    }
    return track;
  }

  private void event(long time, TrackEvent event, PacketSequence state) {
    PerfettoTrack on = track(event.track != 0 ? event.track : state.defaultTrack());
    if (on instanceof OfThread owner) {
      owner.rank().reach(time);
      threadEvent(owner, time, event, state);
    } else if (on instanceof Timers timers) {
      timers.rank.reach(time);
      timerEvent(timers, time, event, state);
    } else if (on instanceof PerfettoTrack.Pauses pauses) {
      if (event.type == Event.END && pauses.cause != null) {
        context.listener.pause(
            pauses.rank.rank, pauses.start, Math.max(time, pauses.start), pauses.cause);
      }
      pauses.cause = event.type == Event.BEGIN ? state.name(event) : null;
      pauses.start = time;
    } else if (on instanceof Counter counter) {
      if (track(state.defaultTrack()) instanceof OfThread owner) {
        owner.rank().reach(time);
        owner.thread().value(time, counter.series(), event.value, state.details(event));
      }
    } else if (state.hasCategory(event, PerfettoFormat.NOTE)) {
      if (on instanceof OfRank process) {
        note(process.rank(), time, event, state);
      } else if (on instanceof Unstarted process
          && state.name(event).equals(PerfettoFormat.START_NOTE)) {
        start(process.descriptor(), time, event, state);
      }
    }
  }

  private static void threadEvent(OfThread on, long time, TrackEvent event, PacketSequence state) {
    ThreadEmitter thread = on.thread();
    if (event.type == Event.BEGIN && state.annotation(event, PerfettoFormat.CARRIED, 0) != 0) {
      thread.carry(time, state.spanName(event, SpanKind.CALL), state.details(event));
      return;
    }
    on.rank().endCarrying();
    if (event.type == Event.BEGIN) {
      thread.begin(time, state.spanName(event, SpanKind.CALL), state.details(event));
    } else if (event.type == Event.END) {
      on.rank().endsWithoutBegin +=
          thread.end(time, isFinished(event, state), state.details(event)) ? 0 : 1;
    } else if (event.type == Event.INSTANT) {
      if (state.hasCategory(event, PerfettoFormat.SEND)) {
        long bytes = state.annotation(event, PerfettoFormat.BYTES, 0);
        thread.send(time, event.firstFlow, bytes, state.details(event));
      } else if (state.hasCategory(event, PerfettoFormat.RECEIVE)) {
        long link = state.annotation(event, PerfettoFormat.LINK, event.firstFlow);
        thread.receive(time, link, state.details(event));
      } else {
        thread.mark(time, state.name(event), state.details(event));
      }
    }
  }

  private static void timerEvent(Timers on, long time, TrackEvent event, PacketSequence state) {
    if (event.type == Event.BEGIN) {
      on.begin(time, state.spanName(event, SpanKind.TIMER), state.details(event));
    } else if (event.type == Event.END) {
      on.rank.endsWithoutBegin += on.end(time, isFinished(event, state)) ? 0 : 1;
    }
  }

  private static boolean isFinished(TrackEvent end, PacketSequence state) {
    return state.annotation(end, PerfettoFormat.UNFINISHED, 0) == 0;
  }

  private void start(TrackDescriptor process, long time, TrackEvent event, PacketSequence state) {
    int number = TimelineRank.checked(state.annotation(event, PerfettoFormat.RANK, 0));
    int size = TimelineRank.checked(state.annotation(event, PerfettoFormat.SIZE, 1) - 1) + 1;
    RankState rank =
        new RankState(
            new TimelineRank(
                number, size, process.name, process.description, time, state.arguments(event)),
            context);
    rank.format = state.annotation(event, PerfettoFormat.FORMAT, 0);
    if (state.annotation(event, PerfettoFormat.TICK, 0) > 0) {
      context.warnOnce(Notices.OF_TICKS);
    }
    if (rank.rank.fact(PerfettoFormat.THRESHOLD) > 0) {
      context.warnOnce(Notices.OF_THRESHOLD);
    }
    ranks.add(rank);
    onStart.accept(rank);
    if (runningByPid.put(process.pid, rank) != null) {
      throw new BadInputException("the file is damaged: two processes have pid " + process.pid);
    }
    track = new OfRank(rank);
    tracks.put(process.uuid, track);
  }

  private void note(RankState rank, long time, TrackEvent event, PacketSequence state) {
    String text = state.name(event);
    if (text.equals(PerfettoFormat.START_NOTE)) {
      rank.startPiece(state.annotation(event, PerfettoFormat.PIECE, 1));
      return;
    }
    if (text.equals(PerfettoFormat.OVERWRITTEN_NOTE) && rank.isCarrying) {
      // The pieces before have what this one lacks.
      return;
    }
    if (text.equals(PerfettoFormat.STACK_NOTE)) {
      rank.reach(time);
    }
    rank.dropped = state.annotation(event, "dropped", rank.dropped);
    rank.overwritten = state.annotation(event, "overwritten", rank.overwritten);
    var details = state.details(event);
    if (text.equals(PerfettoFormat.END_NOTE) && !rank.whole) {
      rank.whole = true;
      if (++wholeRanks == ranks.size()) {
        finish();
      }
    }
    context.listener.note(rank.rank, time, text, details);
  }
}
