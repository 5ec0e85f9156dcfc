package dev.xstats.lifecycle;

import dev.xstats.host.Failures;
import dev.xstats.host.Gate;
import dev.xstats.profile.RegionGates;
import dev.xstats.profile.RegionName;
import org.jspecify.annotations.Nullable;

/**
 * Whether a region is on. It is a record so that, from a {@code static final} region, the gate is a
 * constant to the JIT.
 *
 * @param gate null if the region was declared with no room to start XStats; each call then looks
 *     for it
 * @param scope as {@link RegionGates#of} takes it
 */
public record RegionSwitch(@Nullable Gate gate, @Nullable String scope, RegionName name) {
  /** Declares a region. */
  public static RegionSwitch of(@Nullable String scope, RegionName name) {
    Gate gate = null;
    try {
      gate = Startup.isReadyForRegions() ? RegionGates.of(scope, name) : null;
    } catch (VirtualMachineError noRoom) {
      // The caller is likely to be a class's initialiser, which must not fail for our sake.
    }
    return new RegionSwitch(gate, scope, name);
  }

  /** Whether a call may be started. */
  public boolean isOn() {
    return gate != null ? gate.isOpen() : findGateAndTest();
  }

  private boolean findGateAndTest() {
    try {
      return Startup.retry() && RegionGates.of(scope, name).isOpen();
    } catch (Throwable failure) {
      Failures.inProbe(failure);
      return false;
    }
  }
}
