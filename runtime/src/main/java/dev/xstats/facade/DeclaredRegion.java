package dev.xstats.facade;

import dev.xstats.Region;
import dev.xstats.host.Gate;
import dev.xstats.profile.Frame;
import dev.xstats.profile.Label;
import dev.xstats.profile.Profiler;
import dev.xstats.profile.RegionGates;
import org.jspecify.annotations.Nullable;

/**
 * A region as a program or woven code declares it. It is a record so that, from a {@code static
 * final} region, the gates are constants to the JIT.
 *
 * @param everOpen open once {@code gate} has been: {@code end} has no token to say whether its
 *     {@code begin} was on
 */
public record DeclaredRegion(Gate gate, Gate everOpen, Label label) implements Region {
  /** A region of no class. */
  public static Region byHand(char category, String name) {
    RegionScope.prepare();
    Label label = new Label(category, name);
    return new DeclaredRegion(RegionGates.of("", label), RegionGates.everOpen(label), label);
  }

  /** A woven region, which is only ever given to {@link #enterWoven}. */
  public static DeclaredRegion inClass(String scope, char category, String name) {
    Label label = new Label(category, name);
    Gate gate = RegionGates.of(scope, label);
    return new DeclaredRegion(gate, gate, label);
  }

  /** Starts a call, and returns its token, or null if there is nothing to end. */
  public @Nullable Object @Nullable [] enterWoven() {
    return gate.isOpen() ? openWoven() : null;
  }

  private @Nullable Object @Nullable [] openWoven() {
    Frame frame = Profiler.active().stack().enter(label, null);
    return frame == null ? null : frame.token;
  }

  @Override
  public Scope enter() {
    return gate.isOpen() ? RegionScope.open(label) : RegionScope.NONE;
  }

  @Override
  public void begin() {
    if (everOpen.isOpen()) {
      Profiler.active().begin(label, gate.isOpen());
    }
  }

  @Override
  public void end() {
    if (everOpen.isOpen()) {
      Profiler.active().end(label);
    }
  }

  @Override
  public String toString() {
    return label.name();
  }
}
