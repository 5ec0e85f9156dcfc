package dev.xstats.cli.read;

import dev.xstats.cli.model.TimelineRank;
import dev.xstats.output.NumberedFiles;
import dev.xstats.output.PerfettoFormat;
import java.io.EOFException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sorts timelines that one rank has several of: the pieces of a rotated file are read as one, and
 * of a ring only the newest state.
 *
 * @param sets each is one file, or pieces in their order
 * @param older the dumps and other states of rings that are not in a set
 */
record TimelineSets(List<List<InputFile>> sets, List<InputFile> older) {
  private static final Pattern DUMP =
      Pattern.compile("(?s).*\\." + NumberedFiles.DUMP + "\\d+(\\..*)?");

  private record Member(InputFile file, TimelineRank rank) {
    long taken() {
      return rank.fact(PerfettoFormat.TAKEN);
    }
  }

  /** Whether two files of one rank are pieces of one, or states of a ring. */
  static boolean belongTogether(
      InputFile file, TimelineRank start, InputFile otherFile, TimelineRank other) {
    return isDump(file)
        || isDump(otherFile)
        || (start.origin() == other.origin() && !start.facts().equals(other.facts()));
  }

  private static boolean isDump(InputFile file) {
    return DUMP.matcher(Inputs.name(file.path())).matches();
  }

  static TimelineSets of(List<InputFile> files) {
    Map<Object, List<Member>> byWriter = new LinkedHashMap<>();
    Map<Integer, Long> latestStart = new HashMap<>();
    for (InputFile file : files) {
      TimelineRank rank = files.size() == 1 ? null : startOf(file);
      if (rank == null || rank.isConverted()) {
        byWriter.put(file, List.of());
      } else {
        byWriter
            .computeIfAbsent(List.of(rank.number(), rank.origin()), key -> new ArrayList<>())
            .add(new Member(file, rank));
        latestStart.merge(rank.number(), rank.origin(), Math::max);
      }
    }
    TimelineSets all = new TimelineSets(new ArrayList<>(), new ArrayList<>());
    byWriter.forEach(
        (key, members) -> {
          if (key instanceof InputFile alone) {
            all.sets.add(List.of(alone));
          } else {
            all.add(members, latestStart);
          }
        });
    return all;
  }

  private void add(List<Member> members, Map<Integer, Long> latestStart) {
    members.sort(
        Comparator.<Member>comparingLong(member -> member.rank.piece())
            .thenComparingLong(Member::taken));
    Member last = members.get(members.size() - 1);
    List<InputFile> files = members.stream().map(Member::file).toList();
    if (files.stream().allMatch(TimelineSets::isDump)
        && last.rank.origin() < latestStart.getOrDefault(last.rank.number(), 0L)) {
      older.addAll(files);
    } else if (members.stream().map(member -> member.rank.facts()).distinct().count()
        < files.size()) {
      // They repeat a rank, which the reader reports.
      files.forEach(file -> sets.add(List.of(file)));
    } else if (last.taken() > 0) {
      sets.add(List.of(last.file));
      older.addAll(files.subList(0, files.size() - 1));
    } else {
      sets.add(files);
    }
  }

  private static @Nullable TimelineRank startOf(InputFile file) {
    try {
      return Files.isRegularFile(file.path()) ? PerfettoFiles.firstRank(file) : null;
    } catch (EOFException cut) {
      return null;
    }
  }
}
