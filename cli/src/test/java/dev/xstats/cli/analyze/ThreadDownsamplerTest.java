package dev.xstats.cli.analyze;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.cli.model.DownsampledTimeline.CallPath;
import dev.xstats.cli.model.DownsampledTimeline.Lane;
import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.SpanKind;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.TimelineSummary.ThreadUse;
import dev.xstats.cli.model.TimelineThread;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThreadDownsamplerTest {
  private static final TimelineThread THREAD = new TimelineThread(0, 0, 1, "main");
  private static final SpanName PUT = new SpanName(SpanKind.CALL, "put");
  private static final SpanName LOG = new SpanName(SpanKind.CALL, "log");
  private static final SpanName IDLE = new SpanName(SpanKind.IDLE, "idle");

  private final SpanPaths paths = new SpanPaths();

  private ThreadDownsampler lane(long resolution) {
    return new ThreadDownsampler(
        0, new ThreadUse(THREAD, 0, 0, 0, List.of(), new TreeMap<>()), paths, resolution);
  }

  @Test
  void shortSpansMergeIntoTheDeepestThatHasMostOfTheirTime() {
    ThreadDownsampler downsampler = lane(100);
    for (long start = 0; start < 200; start += 20) {
      downsampler.begin(start, PUT);
      downsampler.begin(start, LOG);
      downsampler.end(start + (start < 100 ? 8 : 2));
      downsampler.end(start + 10);
    }
    downsampler.begin(200, IDLE);
    downsampler.end(777);
    Lane lane = downsampler.finish();
    List<CallPath> numbered = paths.finish(notice -> {});
    assertThat(lane.lengths()).containsExactly(100L, 100L, 577L).inOrder();
    assertThat(lane.busy()).containsExactly(50, 50, 0).inOrder();
    assertThat(lane.paths().stream().map(path -> numbered.get(path).name()).toList())
        .containsExactly(LOG, PUT, IDLE)
        .inOrder();
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 300, 5_000, 20_000})
  void theEstimatedResolutionKeepsToTheBudgetAndLosesNoTime(int budget) {
    Random random = new Random(budget);
    long[] times = new long[20_000];
    for (int i = 1; i < times.length; i++) {
      times[i] = times[i - 1] + random.nextInt(2 << random.nextInt(24));
    }
    ResolutionEstimator estimator = new ResolutionEstimator();
    estimator.thread(THREAD);
    for (int i = 0; i < times.length; i += 2) {
      estimator.begin(THREAD, times[i], PUT, EventDetails.NONE);
      estimator.end(THREAD, times[i + 1], true, EventDetails.NONE);
    }
    long resolution = estimator.resolutionFor(budget);
    ThreadDownsampler downsampler = lane(resolution);
    long busy = 0;
    for (int i = 0; i < times.length; i += 2) {
      downsampler.begin(times[i], PUT);
      busy += downsampler.end(times[i + 1]).length();
    }
    Lane lane = downsampler.finish();
    long length = times[times.length - 1];
    assertThat(lane.lengths().size()).isAtMost(budget + 1);
    assertThat(lane.lengths().size()).isAtLeast(budget / 4);
    assertThat(lane.lengths().stream().mapToLong(each -> each).sum()).isEqualTo(length);
    assertThat(
            IntStream.range(0, lane.busy().size())
                .mapToDouble(i -> lane.lengths().get(i) / 100.0 * lane.busy().get(i))
                .sum())
        .isWithin(length * 0.005)
        .of((double) busy);
  }
}
