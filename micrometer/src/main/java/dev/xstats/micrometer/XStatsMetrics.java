package dev.xstats.micrometer;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.HashMap;
import java.util.Map;

/**
 * Shows every row of every table in a registry, those that are loaded later too:
 *
 * <pre>{@code new XStatsMetrics().bindTo(registry);}</pre>
 *
 * <p>Rows are read when the registry asks, so a probe costs what it did. Binding switches all
 * statistics on, unless {@code XSTATS_STATSMASK} is set or the program's mask lets some through.
 * The registry keeps the binding alive, so this object is needed only to close it.
 */
public final class XStatsMetrics implements MeterBinder, AutoCloseable {
  private final Map<MeterRegistry, RegistryBinding> bindings = new HashMap<>();

  /** Makes a binder, which changes nothing until it is bound. */
  public XStatsMetrics() {}

  /** Adds the meters. A second call with the same registry adds those that it has lost, if any. */
  @Override
  public synchronized void bindTo(MeterRegistry registry) {
    try {
      RegistryBinding binding = RegistryBinding.of(registry, System::nanoTime);
      binding.restore();
      if (!bindings.containsKey(registry)) {
        binding.start();
        bindings.put(registry, binding);
      }
    } catch (LinkageError mismatch) {
      System.err.println(
          "XStats warning: no metrics are exported, as xstats-micrometer cannot link ("
              + mismatch
              + "); it needs xstats-runtime of its own release or a later one");
    }
  }

  /**
   * Removes the meters from every registry that has no other binder. If binding switched statistics
   * on, closing the last binder switches them off, unless the program has set a mask since.
   */
  @Override
  public synchronized void close() {
    bindings.values().forEach(RegistryBinding::stop);
    bindings.clear();
  }
}
