package dev.xstats.cli.analyze;

import dev.xstats.cli.model.DownsampledTimeline.Span;
import dev.xstats.cli.model.SpanKind;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.SpanTotal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the spans that took far longer than is usual for their name. */
final class StallDetector {
  private static final int NAMES = 2_000;
  private static final int OF_EACH_NAME = 10;
  private static final int LIMIT = 100;
  private static final int TIMES_THE_MEAN = 5;

  private record Name(SpanTotal total, LongestSpans spans) {}

  private final Map<SpanName, Name> names = new LinkedHashMap<>();

  /** Watches the names with the longest spans. */
  StallDetector(List<SpanTotal> totals) {
    totals.stream()
        .sorted(Comparator.comparingLong(SpanTotal::longest).reversed())
        .limit(NAMES)
        .forEach(total -> names.put(total.name(), new Name(total, new LongestSpans(OF_EACH_NAME))));
  }

  void offer(Span span) {
    Name name = names.get(span.name());
    if (name != null) {
      name.spans().offer(span);
    }
  }

  Map<SpanName, Span> longestOfEachName() {
    Map<SpanName, Span> longest = new HashMap<>();
    for (Name name : names.values()) {
      name.spans().longestFirst().stream()
          .findFirst()
          .ifPresent(span -> longest.put(span.name(), span));
    }
    return longest;
  }

  /**
   * The stalls, longest first. One lengthens every span around it, and is listed once, under the
   * longest of them.
   */
  List<Span> finish() {
    List<Span> unusual = new ArrayList<>();
    for (Name name : names.values()) {
      SpanTotal total = name.total();
      if (total.calls() > 0 && total.name().kind() != SpanKind.IDLE) {
        double bar = TIMES_THE_MEAN * (double) total.total() / total.calls();
        name.spans().longestFirst().stream()
            .filter(span -> span.length() > bar)
            .forEach(unusual::add);
      }
    }
    unusual.sort(Span.SHORTEST_FIRST.reversed());
    List<Span> stalls = new ArrayList<>();
    for (Span span : unusual) {
      if (stalls.size() < LIMIT && stalls.stream().noneMatch(longer -> overlap(longer, span))) {
        stalls.add(span);
      }
    }
    return stalls;
  }

  private static boolean overlap(Span one, Span other) {
    return one.lane() == other.lane() && one.start() < other.end() && other.start() < one.end();
  }
}
