package dev.xstats.cli.analyze;

import dev.xstats.cli.model.DownsampledTimeline.Mark;
import dev.xstats.cli.model.Notices;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Keeps a bounded number of a timeline's marks. Past the limit, it drops those with the most
 * frequent text.
 */
final class MarkSampler {
  private static final int MARKS = 10_000;
  private static final int TEXTS = 2_000;

  /** The marks by their text. The list of a text that was dropped is empty. */
  private final Map<String, List<Mark>> byText = new LinkedHashMap<>();

  private int kept;
  private long offered;

  void offer(int lane, long time, String text) {
    offered++;
    List<Mark> same = byText.get(text);
    if (same == null ? byText.size() == TEXTS : same.isEmpty()) {
      return;
    }
    byText.computeIfAbsent(text, key -> new ArrayList<>()).add(new Mark(lane, time, text));
    if (++kept > MARKS) {
      String commonest =
          Collections.max(
                  byText.entrySet(), Comparator.comparingInt(each -> each.getValue().size()))
              .getKey();
      kept -= Objects.requireNonNull(byText.put(commonest, List.of())).size();
    }
  }

  List<Mark> finish(Notices notices) {
    if (kept < offered) {
      notices.add(
          "the chart of threads has "
              + kept
              + " of "
              + offered
              + " marks; the most frequent are left out first");
    }
    return byText.values().stream().flatMap(List::stream).toList();
  }
}
