package dev.xstats.cli.model;

import dev.xstats.output.NumberedFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The pieces of a rotated file that have been read. */
public final class Pieces {
  private static final Pattern ROTATED =
      Pattern.compile("(?s).*\\." + NumberedFiles.PART + "\\d+(\\.[^/\\\\]*)?");

  private final NavigableMap<Integer, String> files = new TreeMap<>();

  /** Adds a piece, and says whether it is new. */
  public boolean add(long number, String file) {
    return files.putIfAbsent((int) Math.min(number, Integer.MAX_VALUE - 1), file) == null;
  }

  /** Whether the newest piece has been rotated, so that the run went on. */
  public boolean endsEarly() {
    return ROTATED.matcher(files.lastEntry().getValue()).matches();
  }

  /** Says which pieces are missing, if any are. */
  public void report(Notices notices) {
    SortedSet<Integer> read = new TreeSet<>(files.keySet());
    read.add(0);
    RankSet gaps = RankSet.of(read).complement(files.lastKey());
    List<String> missing = new ArrayList<>(gaps.isEmpty() ? List.of() : List.of(gaps.toString()));
    if (endsEarly()) {
      missing.add("those after " + files.lastKey());
    }
    if (!missing.isEmpty()) {
      notices.add(
          files.lastEntry().getValue()
              + ": read "
              + files.size()
              + " of its rotated pieces; missing: "
              + String.join(" and ", missing));
    }
  }
}
