package dev.xstats;

import dev.xstats.lifecycle.RegionSwitch;
import dev.xstats.profile.Frame;
import dev.xstats.profile.Profiler;
import dev.xstats.profile.RegionName;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A region that the program marks by hand. It is a record so that, from a {@code static final}
 * region, the gates are constants to the JIT.
 *
 * @param everOn on once {@code now} has been: {@code end} has no token to say whether its {@code
 *     begin} was on
 * @param off the scope of a call that is masked off
 */
record ManualRegion(RegionSwitch now, RegionSwitch everOn, CallScope off) implements Region {
  /**
   * The scope of whichever call is in one frame of one thread. As it knows its frame, it also
   * closes the inner calls whose own closing ran out of stack. It makes the scopes of other frames
   * too, which saves start-up a lambda.
   */
  record CallScope(@Nullable Frame frame) implements Scope, Function<Frame, Object> {
    @Override
    public Object apply(Frame other) {
      return new CallScope(other);
    }

    @Override
    public void close() {
      if (frame != null) {
        frame.close();
      }
    }
  }

  static Region of(char category, String text) {
    RegionName name = new RegionName(category, text);
    return new ManualRegion(
        RegionSwitch.of("", name), RegionSwitch.of(null, name), new CallScope(null));
  }

  @Override
  public Scope enter() {
    return now.isOn() ? open() : off;
  }

  private Scope open() {
    Frame entered = Profiler.enter(now.name(), off);
    return entered == null || entered.scope == null ? off : (CallScope) entered.scope;
  }

  @Override
  public void begin() {
    if (everOn.isOn()) {
      Profiler.begin(now.name(), now.isOn());
    }
  }

  @Override
  public void end() {
    if (everOn.isOn()) {
      Profiler.end(now.name());
    }
  }

  @Override
  public String toString() {
    return now.name().name();
  }
}
