package dev.xstats.facade;

import dev.xstats.Region;
import dev.xstats.profile.Frame;
import dev.xstats.profile.Label;
import dev.xstats.profile.Profiler;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The scope of whichever call is in one frame of one thread. As it knows its frame, it also closes
 * the inner calls whose own closing ran out of stack.
 */
record RegionScope(@Nullable Frame frame) implements Region.Scope, Function<Frame, Object> {
  /** For a call that is masked off. It also makes the others, which saves start-up a lambda. */
  static final RegionScope NONE = new RegionScope(null);

  static {
    Startup.launchIfSet();
  }

  /** Initialises this class where a region is declared, and not in a probe with no stack left. */
  static void prepare() {}

  static RegionScope open(Label label) {
    Frame entered = Profiler.active().stack().enter(label, NONE);
    return entered == null || entered.scope == null ? NONE : (RegionScope) entered.scope;
  }

  @Override
  public Object apply(Frame of) {
    return new RegionScope(of);
  }

  @Override
  public void close() {
    if (frame != null) {
      frame.close();
    }
  }
}
