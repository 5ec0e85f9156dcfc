package dev.xstats.cli.model;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.stream.Collectors;

/** Ranks, as runs of consecutive ones in rising order. */
public record RankSet(List<Run> runs) {
  /** The ranks from {@code first} to {@code last}, both included. */
  public record Run(int first, int last) {
    @Override
    public String toString() {
      return first == last ? Integer.toString(first) : first + "-" + last;
    }
  }

  public static RankSet of(SortedSet<Integer> ranks) {
    List<Run> runs = new ArrayList<>();
    for (int rank : ranks) {
      boolean follows = !runs.isEmpty() && runs.get(runs.size() - 1).last() == rank - 1;
      runs.add(new Run(follows ? runs.remove(runs.size() - 1).first() : rank, rank));
    }
    return new RankSet(runs);
  }

  /** The ranks of a job of this size that are not in this set. */
  public RankSet complement(int size) {
    List<Run> gaps = new ArrayList<>();
    int next = 0;
    for (Run run : runs) {
      if (run.first() > next) {
        gaps.add(new Run(next, run.first() - 1));
      }
      next = run.last() + 1;
    }
    if (next < size) {
      gaps.add(new Run(next, size - 1));
    }
    return new RankSet(gaps);
  }

  public boolean isEmpty() {
    return runs.isEmpty();
  }

  /** The ranks as {@code XSTATS_STATSNODES} takes them: {@code 0,2-5}. */
  @Override
  public String toString() {
    return runs.stream().map(Run::toString).collect(Collectors.joining(","));
  }
}
