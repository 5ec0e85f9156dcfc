package dev.xstats.config;

/**
 * The bounds on the files that grow.
 *
 * @param bytes the size of a piece; 0 if files are not rotated
 * @param count how many pieces of a file are kept, and how many dumps of a ring
 */
public record Rotation(long bytes, int count) {
  /** No rotation. */
  public static final Rotation NONE = new Rotation(0, 10);

  private static final long LEAST_BYTES = 4 << 10;

  static Rotation read(SettingSource source) {
    return new Rotation(
        source.get(
            Setting.ROTATESIZE,
            text -> Values.isOff(text) ? 0 : Values.size(text, LEAST_BYTES),
            NONE.bytes),
        source.get(Setting.ROTATECOUNT, text -> Values.wholeNumber(text, 1), NONE.count));
  }
}
