package dev.xstats.cli.analyze;

import dev.xstats.cli.model.Dialect;
import dev.xstats.cli.model.Identity;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.Pieces;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Notices ranks that are missing from a set of trace files, or that are in it twice. */
final class TraceRankCheck {
  private final RowBudget budget;
  private final Map<String, Job> jobs = new TreeMap<>();
  private final Set<Integer> startedRanks = new HashSet<>();
  private final List<String> files = new ArrayList<>();
  private final Map<Integer, Pieces> pieces = new TreeMap<>();
  private boolean isAnyPieceRepeated;
  private @Nullable Identity last;

  TraceRankCheck(RowBudget budget) {
    this.budget = budget;
  }

  void beginFile(String name) {
    files.add(name);
    last = null;
  }

  /**
   * Notes a rank's start banner. An XStats rank that traces nothing has one, but no identity line.
   */
  void rankStarted(int rank) {
    if (startedRanks.add(rank)) {
      budget.take();
    }
  }

  void endFile(int rank, long piece) {
    isAnyPieceRepeated |=
        !pieces.computeIfAbsent(rank, key -> new Pieces()).add(piece, files.get(files.size() - 1));
  }

  void add(Identity identity) {
    // A million threads of one rank all say the same.
    if (last != null
        && last.thread().rank() == identity.thread().rank()
        && last.job().equals(identity.job())) {
      return;
    }
    last = identity;
    Job job = jobs.computeIfAbsent(identity.job(), name -> new Job(identity.dialect()));
    job.size = Math.max(job.size, identity.jobSize());
    int rank = identity.thread().rank();
    int file = files.size() - 1;
    Integer earlier = job.fileOfRank.putIfAbsent(rank, file);
    if (earlier == null) {
      budget.take();
    } else if (earlier != file && job.firstRepeat == null) {
      job.firstRepeat =
          "rank " + rank + " is in both " + files.get(earlier) + " and " + files.get(file);
    }
  }

  void report(Notices notices) {
    pieces.values().forEach(ofRank -> ofRank.report(notices));
    jobs.forEach(
        (name, job) -> {
          Set<Integer> ranks = new HashSet<>(job.fileOfRank.keySet());
          if (job.dialect == Dialect.XSTATS) {
            ranks.addAll(startedRanks);
          }
          if (ranks.size() < job.size) {
            notices.add(
                "job " + name + ": read only " + ranks.size() + " of " + job.size + " ranks");
          }
          if (job.firstRepeat != null && (job.dialect != Dialect.XSTATS || isAnyPieceRepeated)) {
            notices.add("job " + name + ": " + job.firstRepeat + "; both are counted");
          }
        });
  }

  private static final class Job {
    final Dialect dialect;
    final Map<Integer, Integer> fileOfRank = new HashMap<>();
    long size;
    @Nullable String firstRepeat;

    Job(Dialect dialect) {
      this.dialect = dialect;
    }
  }
}
