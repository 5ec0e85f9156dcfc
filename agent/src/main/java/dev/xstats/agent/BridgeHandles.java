package dev.xstats.agent;

import java.lang.invoke.MethodHandle;

/** Where the agent leaves what a {@link Bridge} in the same class loader makes its constants of. */
public final class BridgeHandles {
  /** In the order of the bridge's methods. */
  @SuppressWarnings("NonFinalStaticField")
  public static volatile MethodHandle[] handles = {};

  private BridgeHandles() {}
}
