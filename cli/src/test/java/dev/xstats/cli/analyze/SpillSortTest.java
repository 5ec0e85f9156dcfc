package dev.xstats.cli.analyze;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.MessageSummary;
import dev.xstats.cli.model.TimelineThread;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpillSortTest {
  private static final Comparator<Long> BY_LAST_DIGITS = Comparator.comparing(row -> row % 100);

  private static final class Longs implements SpillSort.Codec<Long> {
    @Override
    public void write(Long row, CodedOutputStream out) throws IOException {
      out.writeInt64NoTag(row);
    }

    @Override
    public Long read(CodedInputStream in) throws IOException {
      return in.readInt64();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 1999, 2000, 2001, 4000, 25_000})
  void sortsStablyWhateverSpills(int count) {
    List<Long> rows = new Random(count).longs(count).boxed().toList();
    List<Long> sorted = new ArrayList<>();
    try (SpillSort<Long> sort = new SpillSort<>(BY_LAST_DIGITS, new Longs(), 2000 * 64)) {
      rows.forEach(sort::add);
      for (Long row = sort.next(); row != null; row = sort.next()) {
        sorted.add(row);
      }
      assertThat(sort.next()).isNull();
    }
    assertThat(sorted).isEqualTo(rows.stream().sorted(BY_LAST_DIGITS).toList());
  }

  /**
   * Each rank broadcasts twice to all, which is more links and routes than are kept in the heap.
   */
  @Test
  void linksAndRoutesThatSpillAreStillExact() {
    int ranks = 260;
    List<TimelineThread> threads =
        IntStream.range(0, ranks).mapToObj(i -> new TimelineThread(i, i, 1, "main")).toList();
    try (TimelineTally tally = new TimelineTally(HeapBudget.forThisHeap(), false);
        TimelinePrescan prescan = new TimelinePrescan()) {
      threads.forEach(tally::thread);
      threads.forEach(prescan::thread);
      for (TimelineThread thread : threads) {
        for (int link = 0; link < 2 * ranks; link++) {
          long time = link / ranks * 2L + link % ranks + thread.rank();
          tally.receive(thread, time, link, EventDetails.NONE);
          prescan.receive(thread, time, link, EventDetails.NONE);
        }
      }
      for (int link = 0; link < 2 * ranks; link++) {
        tally.send(threads.get(link % ranks), 0, link, 1, EventDetails.NONE);
        prescan.send(threads.get(link % ranks), 0, link, link, EventDetails.NONE);
      }
      MessageSummary messages = tally.finish(1).messages();
      TimelineThread last = threads.get(ranks - 1);
      assertThat(messages.betweenRanks().count()).isEqualTo(2 * ranks * (ranks - 1));
      assertThat(messages.routes())
          .containsExactly(new MessageSummary.Route(last, last, 2, 518 + 520, 520));

      assertThat(prescan.finish()).isNull();
      for (int i = 0; i < 2 * ranks * ranks; i++) {
        int link = i % (2 * ranks);
        LinkPlan.Step step = prescan.nextLink(link);
        assertArrayEquals(
            new long[] {i / (2 * ranks), link % ranks, link / ranks, link},
            new long[] {step.count(), step.sender(), step.serial(), step.bytes()});
      }
    }
  }
}
