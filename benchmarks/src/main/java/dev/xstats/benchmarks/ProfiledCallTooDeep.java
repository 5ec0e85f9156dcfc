package dev.xstats.benchmarks;

import dev.xstats.Region;
import org.openjdk.jmh.annotations.Setup;

/**
 * The calls of {@link ProfiledCall} past {@code PROFILEDEPTH}, where they count only in the flat
 * rows.
 */
public class ProfiledCallTooDeep extends ProfiledCall {
  @Setup
  public void descend(ProfileCheck check) {
    for (int depth = 0; depth < ProfileCheck.DEPTH; depth++) {
      Region.of('H', "above").begin();
    }
    check.expect(ProfileCheck.DEPTH);
  }
}
