package dev.xstats.cli.model;

import dev.xstats.output.PerfettoFormat;
import java.util.List;

/**
 * A process of a timeline.
 *
 * @param size the number of ranks in its job
 * @param origin when it started
 * @param facts what else its writer recorded, such as the host
 */
public record TimelineRank(
    int number,
    int size,
    String name,
    String description,
    long origin,
    List<EventDetails.Argument> facts) {

  /** Whether {@code xstats timeline --to perfetto} wrote it, rather than its own process. */
  public boolean isConverted() {
    return facts.stream().anyMatch(fact -> fact.name().equals(PerfettoFormat.CONVERTED));
  }

  /** The whole number of a fact; 0 if there is none. */
  public long fact(String key) {
    return facts.stream()
        .filter(fact -> fact.name().equals(key))
        .map(fact -> fact.value() instanceof Long value ? value : 0L)
        .findFirst()
        .orElse(0L);
  }

  /** Which piece of a rotated file this is, from 1. */
  public long piece() {
    return Math.max(fact(PerfettoFormat.PIECE), 1);
  }

  /** Checks that a number from a file can be a rank, which must leave room for a size above it. */
  public static int checked(long number) {
    if (number < 0 || number >= Integer.MAX_VALUE) {
      throw new BadInputException("there can be no rank " + number);
    }
    return (int) number;
  }
}
