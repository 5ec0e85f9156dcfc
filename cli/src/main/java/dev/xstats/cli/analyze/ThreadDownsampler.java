package dev.xstats.cli.analyze;

import dev.xstats.cli.analyze.SpanPaths.Node;
import dev.xstats.cli.model.DownsampledTimeline.Lane;
import dev.xstats.cli.model.DownsampledTimeline.Span;
import dev.xstats.cli.model.SpanKind;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.TimelineSummary.ThreadUse;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Downsamples one thread's time into slices. An interval between two events that is as long as the
 * resolution is a slice of its own; shorter ones are merged until together they are that long.
 */
final class ThreadDownsampler {
  private record Frame(SpanName name, long start, Node path, boolean isWaiting) {}

  final int place;
  private final ThreadUse use;
  private final SpanPaths tree;
  private final long resolution;
  private final Deque<Frame> stack = new ArrayDeque<>();
  private final List<Long> lengths = new ArrayList<>();
  private final List<Integer> paths = new ArrayList<>();
  private final List<Integer> busy = new ArrayList<>();
  private final Map<Node, Long> gathered = new LinkedHashMap<>();
  private long gatheredLength;
  private long gatheredBusy;
  private long start = -1;
  private long now;

  ThreadDownsampler(int place, ThreadUse use, SpanPaths tree, long resolution) {
    this.place = place;
    this.use = use;
    this.tree = tree;
    this.resolution = resolution;
  }

  void begin(long time, SpanName name) {
    advance(time);
    Frame outer = stack.peek();
    boolean isWaiting =
        name.kind() == SpanKind.IDLE
            || name.kind() == SpanKind.PAUSE
            || (outer != null && outer.isWaiting());
    stack.push(
        new Frame(
            name, time, tree.inside(outer == null ? tree.empty : outer.path(), name), isWaiting));
  }

  Span end(long time) {
    advance(time);
    Frame frame = stack.pop();
    return new Span(place, frame.name(), frame.start(), time - frame.start());
  }

  Lane finish() {
    endSlice();
    return new Lane(use, Math.max(0, start), lengths, paths, busy);
  }

  private void advance(long eventTime) {
    // A timeline in ring mode keeps the begins of spans from before the time that it covers.
    long time = Math.max(0, eventTime);
    if (start < 0) {
      start = time;
      now = time;
    }
    long length = time - now;
    now = time;
    if (length == 0) {
      return;
    }
    if (length >= resolution) {
      endSlice();
    }
    Frame top = stack.peek();
    gathered.merge(top == null ? tree.empty : top.path(), length, Long::sum);
    gatheredLength += length;
    gatheredBusy += top == null || top.isWaiting() ? 0 : length;
    if (gatheredLength >= resolution) {
      endSlice();
    }
  }

  private void endSlice() {
    if (gatheredLength == 0) {
      return;
    }
    lengths.add(gatheredLength);
    paths.add(tree.numberOf(tree.dominant(gathered)));
    busy.add((int) Math.round(100.0 * gatheredBusy / gatheredLength));
    gathered.clear();
    gatheredLength = 0;
    gatheredBusy = 0;
  }
}
