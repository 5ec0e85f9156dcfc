package dev.xstats.cli.analyze;

import dev.xstats.cli.model.TraceSection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The columns by which a trace report can be sorted. Figures descend; names ascend. */
public enum SortKey {
  TOTAL,
  AVG,
  MIN,
  MAX,
  CALLS,
  TYPE,
  SRC;

  /** Orders by the keys, then by source and type, so that no two rows tie. */
  static Comparator<TraceSection.Row> order(List<SortKey> keys) {
    List<SortKey> all = Stream.concat(keys.stream(), Stream.of(SRC, TYPE)).distinct().toList();
    return (a, b) -> {
      for (SortKey key : all) {
        int order = key.compare(a, b);
        if (order != 0) {
          return order;
        }
      }
      return 0;
    };
  }

  private int compare(TraceSection.Row a, TraceSection.Row b) {
    return switch (this) {
      case TOTAL -> Double.compare(b.figures().total(), a.figures().total());
      case AVG -> Double.compare(b.figures().average(), a.figures().average());
      case MIN -> Double.compare(b.figures().min(), a.figures().min());
      case MAX -> Double.compare(b.figures().max(), a.figures().max());
      case CALLS -> Double.compare(b.calls(), a.calls());
      case TYPE ->
          a.type().equals(b.type())
              ? Long.compare(a.peer(), b.peer())
              : a.type().compareTo(b.type());
      case SRC -> a.position().compareTo(b.position());
    };
  }
}
