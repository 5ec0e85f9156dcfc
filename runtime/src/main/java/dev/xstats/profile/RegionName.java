package dev.xstats.profile;

import org.jspecify.annotations.Nullable;

/** A region's name and letter. It is numbered at its first call, so until then nothing keeps it. */
public final class RegionName {
  private final char category;
  private final String name;

  /** Its number among the {@link RegionNames}, or 0. Threads that race to set it agree. */
  int id;

  /** Makes a name. As elsewhere, a category that is not a letter counts as {@code H}. */
  public RegionName(char category, @Nullable String name) {
    // Not by Letters, which would be one more class to load at start-up.
    char upper = (char) (category & ~0x20);
    this.category = upper >= 'A' && upper <= 'Z' ? upper : 'H';
    this.name = String.valueOf(name);
  }

  /** The letter, in upper case. */
  public char category() {
    return category;
  }

  /** The name. */
  public String name() {
    return name;
  }
}
