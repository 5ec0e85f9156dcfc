package dev.xstats.cli.analyze;

/**
 * Identifies a function across profiles. Static profiles sort in their table's order, others by
 * name.
 */
record FunctionKey(int slot, String name) implements Comparable<FunctionKey> {
  static FunctionKey of(FunctionRow row) {
    return new FunctionKey(row.function().slot(), row.name());
  }

  @Override
  public int compareTo(FunctionKey other) {
    return slot != other.slot
        ? Integer.compare(slot, other.slot)
        : ProfileNames.compare(name, other.name);
  }
}
