package dev.xstats.cli.model;

/**
 * A series of values of a rank.
 *
 * @param unit empty if there is none
 */
public record CounterTrack(String name, String unit) {
  public static final String BYTES = "bytes";

  /** The track that {@code Timeline.memory()} records. */
  public static final CounterTrack HEAP = new CounterTrack("heap used", BYTES);
}
