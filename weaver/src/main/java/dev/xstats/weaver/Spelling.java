package dev.xstats.weaver;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Suggests what a name with a typo was meant to be. */
final class Spelling {
  private static final int SUGGESTIONS = 3;

  private Spelling() {}

  /** A clause such as " (nearest: a, b)" for a message; empty if there is no candidate. */
  static String nearest(String typed, Stream<String> candidates) {
    List<String> nearest =
        candidates
            .distinct()
            .map(name -> Map.entry(name, editDistance(typed, name)))
            .sorted(
                Map.Entry.<String, Integer>comparingByValue()
                    .thenComparing(Map.Entry::getKey, Comparator.naturalOrder()))
            .limit(SUGGESTIONS)
            .map(Map.Entry::getKey)
            .toList();
    return nearest.isEmpty() ? "" : " (nearest: " + String.join(", ", nearest) + ")";
  }

  private static int editDistance(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, 1 + Math.min(row[j], row[j - 1]));
      }
    }
    return row[to.length()];
  }
}
