package dev.xstats;

/**
 * A part of the program that the profile times, marked by hand. Keep it in a {@code static final}
 * field: it then costs nothing while it is masked off.
 *
 * <pre>{@code
 * static final Region PACK = Region.of('H', "pack");
 *
 * try (var in = PACK.enter()) { ... }
 * }</pre>
 *
 * <p>Regions nest, and each is closed on the thread that opened it. Closing one closes those still
 * open inside it, with one warning. The mask may change while a region is open. Only XStats
 * implements this interface.
 */
public interface Region {
  /**
   * A region, under the part of the profile mask that no scope names. Regions with one name are one
   * row.
   *
   * @param category a letter in either case; any other character counts as {@code H}
   */
  static Region of(char category, String name) {
    return ManualRegion.of(category, name);
  }

  /** Starts a call, which lasts until the scope is closed. */
  Scope enter();

  /** Starts a call, which lasts until the matching {@link #end}. */
  void begin();

  /** Ends this thread's latest {@link #begin} of this region. */
  void end();

  /** An open call. The object is used again for later calls, so close it once and drop it. */
  interface Scope extends AutoCloseable {
    /** Ends the call. */
    @Override
    void close();
  }
}
