package dev.xstats.event;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.xstats.host.ThreadRecord;
import dev.xstats.host.ThreadRecords;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpanWriterTest {
  private static final int DEEPEST = 6;
  private static final long THRESHOLD = 8;

  private static final class Nesting implements Sink {
    final Deque<Long> open = new ArrayDeque<>();
    final List<Long> ended = new ArrayList<>();
    int misplacedEnds;

    @Override
    public String label() {
      return "the nesting check";
    }

    @Override
    public boolean isTimeline() {
      return true;
    }

    @Override
    public void take(Delivery delivery) {
      for (EventCursor events = delivery.events(); events.next(); delivery.settle(1, true)) {
        if (events.kind() == EventRecords.BEGIN) {
          open.push(events.value());
        } else if (Long.valueOf(events.value()).equals(open.poll())) {
          ended.add(events.value());
        } else {
          misplacedEnds++;
        }
      }
    }
  }

  /** A recording that starts or stops beside another changes the threshold under open calls. */
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void spansNestAndTheRightOnesAreKeptWhileTheThresholdChanges(long seed) {
    Pipeline pipeline = new Pipeline(16 << 20, true);
    Nesting nesting = new Nesting();
    pipeline.dispatcher().add(List.of(new AttachedSink(nesting)));
    TimelineProbes probes = new TimelineProbes(pipeline, 0);
    ThreadRecord thread = ThreadRecords.current();
    SplittableRandom random = new SplittableRandom(seed);
    List<Span> frames = Stream.generate(Span::new).limit(DEEPEST + 1).toList();
    List<Long> due = new ArrayList<>();
    long lastUnfiltered = 0;
    int depth = 0;

    for (long now = 1; now < 5000 || depth > 0; now++) {
      if (random.nextInt(20) == 0) {
        pipeline.slow.keepFrom(random.nextBoolean() ? THRESHOLD : 0);
      }
      boolean isFiltering = pipeline.slow.isFiltering();
      if (now < 5000 && (depth == 0 || (depth < DEEPEST && random.nextBoolean()))) {
        frames.get(++depth).start = now;
        probes.beginCall(thread, depth, frames.get(depth), EventRecords.NO_CPU, 'H', 1);
        lastUnfiltered = isFiltering ? lastUnfiltered : now;
      } else {
        Span call = frames.get(depth);
        lastUnfiltered = isFiltering ? lastUnfiltered : now;
        if (now - call.start >= THRESHOLD || lastUnfiltered >= call.start) {
          due.add(SpanKeys.of(SpanKeys.CALL, depth, call.start));
        }
        probes.endCall(thread, depth--, call, now, EventRecords.NO_CPU);
      }
    }
    pipeline.dispatcher().stop(Duration.ofSeconds(10));

    assertWithMessage("ends that are not of the innermost span")
        .that(nesting.misplacedEnds)
        .isEqualTo(0);
    assertThat(nesting.open).isEmpty();
    assertThat(nesting.ended).containsExactlyElementsIn(due).inOrder();
  }
}
