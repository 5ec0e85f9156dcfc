package dev.xstats.processor.check;

/** Sizes that keep a generated class within what a class file and a file name can hold. */
final class Limits {
  /** The most rows in a table. Each takes 17 of the static initialiser's 65,535 bytes. */
  static final int ROWS = 2_000;

  /** The most totals in a table. Each takes up to 14 of the static initialiser's bytes. */
  static final int TOTALS = 500;

  /** Constants in an enum that labels a row. */
  static final int CONSTANTS = 1_000;

  /**
   * Characters in the names of a labelling enum's constants, which are one string of at most 65,535
   * bytes.
   */
  static final int CONSTANTS_LENGTH = 20_000;

  /** The parts of all labelled rows of a table, each of which every thread stores. */
  static final int LABELS = 20_000;

  /** Characters in a description, label, rate or category name. */
  static final int TEXT_LENGTH = 1_000;

  /** Characters in the name of a row or a generated class. */
  static final int NAME_LENGTH = 200;

  private Limits() {}
}
