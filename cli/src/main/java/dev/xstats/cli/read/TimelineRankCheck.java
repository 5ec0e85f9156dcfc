package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.RankSet;
import dev.xstats.output.PerfettoFormat;
import java.util.Collections;
import java.util.Comparator;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Checks that timelines are of one job, each of other ranks, and finds the missing ranks. */
final class TimelineRankCheck {
  private record Member(RankState state, InputFile file) {
    int size() {
      return state.rank.size();
    }
  }

  private final NavigableMap<Integer, Member> members = new TreeMap<>();
  private final boolean mayShareRanks;

  TimelineRankCheck(boolean mayShareRanks) {
    this.mayShareRanks = mayShareRanks;
  }

  void add(RankState rank, InputFile file) {
    if (rank.format > PerfettoFormat.VERSION) {
      throw new BadInputException(
          "the timeline has format "
              + rank.format
              + ", and this xstats reads "
              + PerfettoFormat.VERSION
              + "; use a newer xstats");
    }
    Member earlier = members.putIfAbsent(rank.rank.number(), new Member(rank, file));
    if (earlier != null && !mayShareRanks) {
      throw new BadInputException(
          "rank "
              + rank.rank.number()
              + " is also in "
              + earlier.file()
              + "; give one run at a time, and each process its XSTATS_RANK and XSTATS_SIZE");
    }
  }

  void report(Notices notices) {
    Member largest = Collections.max(members.values(), Comparator.comparingInt(Member::size));
    int size = Math.max(largest.size(), members.lastKey() + 1);
    RankSet missing = RankSet.of(members.navigableKeySet()).complement(size);
    if (!missing.isEmpty()) {
      notices.add("read " + members.size() + " of " + size + " ranks; missing: " + missing);
    }
    Member smallest = Collections.min(members.values(), Comparator.comparingInt(Member::size));
    // A process that is given a rank and no size takes itself for the last rank.
    boolean lackSizes =
        members.size() == size
            && members.entrySet().stream()
                .allMatch(member -> member.getValue().size() == member.getKey() + 1);
    if (smallest.size() != largest.size() && !lackSizes) {
      notices.add(
          smallest.file()
              + " and "
              + largest.file()
              + " are of jobs of "
              + smallest.size()
              + " and "
              + largest.size()
              + " ranks; one may be left from an earlier run");
    }
  }
}
