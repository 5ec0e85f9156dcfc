package dev.xstats.cli.model;

/**
 * A series of values of a rank.
 *
 * @param unit empty if there is none
 */
public record CounterTrack(String name, String unit) {
  public static final String BYTES = "bytes";

  /** That of {@code Timeline.memory()}. */
  public static final CounterTrack HEAP = new CounterTrack("heap used", BYTES);
}
