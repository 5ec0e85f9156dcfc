package dev.xstats.model;

/**
 * How often a row's category had been switched on or off at three moments. It starts off, so an odd
 * number means on, and equal numbers mean that it did not change in between.
 *
 * @param atLoad before the table's first probe could run
 * @param atStart when the period began
 * @param now when it ended
 */
public record Switches(long atLoad, long atStart, long now) {
  /** The switches of a category that was never on. */
  public static final Switches NONE = new Switches(0, 0, 0);

  /** A copy for a period that began after {@code switches} switches. */
  public Switches since(long switches) {
    return new Switches(atLoad, switches, now);
  }

  Coverage coverage() {
    if (now != atStart) {
      return Coverage.PARTIAL;
    }
    return now % 2 == 1 ? Coverage.FULL : Coverage.MASKED_OFF;
  }
}
