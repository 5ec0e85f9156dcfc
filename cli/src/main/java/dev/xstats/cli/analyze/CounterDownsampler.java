package dev.xstats.cli.analyze;

import dev.xstats.cli.model.CounterTrack;
import dev.xstats.cli.model.DownsampledTimeline.Step;
import dev.xstats.cli.model.DownsampledTimeline.Track;
import dev.xstats.cli.model.Notices;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Downsamples counters for the page: it keeps the range of each one's values in equal steps of
 * time.
 */
final class CounterDownsampler {
  private static final int TRACKS = 48;
  private static final int STEPS = 2_000;

  private static final class Range {
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    double last;
    long firstTime = Long.MAX_VALUE;
    long lastTime;

    void add(long time, double value) {
      min = Math.min(min, value);
      max = Math.max(max, value);
      firstTime = Math.min(firstTime, time);
      if (time >= lastTime) {
        lastTime = time;
        last = value;
      }
    }
  }

  private record OfRank(int rank, CounterTrack counter) {}

  private final Map<OfRank, SortedMap<Long, Range>> tracks = new LinkedHashMap<>();
  private final long step;
  private boolean hitLimit;

  CounterDownsampler(long runLength) {
    step = runLength / STEPS + 1;
  }

  void add(int rank, CounterTrack counter, long time, double value) {
    OfRank track = new OfRank(rank, counter);
    if (tracks.size() == TRACKS && !tracks.containsKey(track)) {
      hitLimit = true;
    } else if (Double.isFinite(value)) {
      tracks
          .computeIfAbsent(track, key -> new TreeMap<>())
          .computeIfAbsent(time / step, key -> new Range())
          .add(time, value);
    }
  }

  List<Track> finish(Notices notices) {
    if (hitLimit) {
      notices.add("the chart of threads has the first " + TRACKS + " counters of single ranks");
    }
    List<Track> result = new ArrayList<>();
    tracks.forEach(
        (track, ranges) ->
            result.add(
                new Track(
                    track.rank,
                    track.counter,
                    ranges.values().stream()
                        .map(range -> new Step(range.firstTime, range.min, range.max, range.last))
                        .toList())));
    return result;
  }
}
