package dev.xstats.cli.model;

/**
 * What a row of a profile is about: a function, or a call path such as {@code a => b => c}.
 *
 * @param groups as the file has them, joined by {@code |}; empty if it has none
 * @param slot the place in a static profile's table, where names may repeat; else {@link #NO_SLOT}
 */
public record ProfileFunction(String name, String groups, int slot) {
  public static final int NO_SLOT = -1;
  public static final String ARROW = " => ";

  public boolean isCallPath() {
    return (groups.isEmpty() || groups.contains("TAU_CALLPATH")) && name.contains(ARROW);
  }

  /** Whether the row repeats those calls of another row that had a certain argument. */
  public boolean isParameterCase() {
    return groups.contains("TAU_PARAM");
  }

  public ProfileFunction named(String other) {
    return new ProfileFunction(other, groups, slot);
  }
}
