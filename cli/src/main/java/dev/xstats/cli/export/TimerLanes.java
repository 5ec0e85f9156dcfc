package dev.xstats.cli.export;

import dev.xstats.cli.export.PacketWriter.Sequence;
import dev.xstats.output.PerfettoFormat.Track;
import java.io.IOException;
import java.util.Comparator;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The tracks under one parent that hold timers or pauses: as few as are needed so that no two on a
 * track overlap.
 */
final class TimerLanes {
  private record Lane(long freeAt, long id, @Nullable Sequence sequence) {}

  private static final Comparator<Lane> BY_FREE_TIME =
      Comparator.comparingLong(Lane::freeAt).thenComparingLong(Lane::id);

  private final PacketWriter out;
  private final String name;
  private final Sequence parent;
  private final TreeSet<Lane> lanes = new TreeSet<>(BY_FREE_TIME);

  TimerLanes(PacketWriter out, String name, Sequence parent) {
    this.name = name;
    this.out = out;
    this.parent = parent;
  }

  /** The lane that became free last before the start, or a new one. */
  Sequence take(long start, long end) throws IOException {
    Lane free = lanes.floor(new Lane(start, Long.MAX_VALUE, null));
    Sequence sequence;
    if (free == null) {
      ProtoMessage track = new ProtoMessage().text(Track.NAME, name);
      sequence = out.open(track.varint(Track.PARENT, parent.id));
    } else {
      lanes.remove(free);
      sequence = Objects.requireNonNull(free.sequence());
    }
    lanes.add(new Lane(end, sequence.id, sequence));
    return sequence;
  }

  void release() {
    lanes.forEach(lane -> out.release(Objects.requireNonNull(lane.sequence())));
  }
}
