package dev.xstats.micrometer;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.bridge.Feed;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.function.LongSupplier;

/** Keeps a meter in one registry for each of the runtime's series. */
final class RegistryBinding implements Feed.Listener {
  /**
   * The one binding of each registry. Two would get the same meters from it, and remove each
   * other's.
   */
  @GuardedBy("RegistryBinding.class")
  private static final Map<MeterRegistry, WeakReference<RegistryBinding>> BY_REGISTRY =
      new WeakHashMap<>();

  private final MeterRegistry registry;
  private final Feed feed;
  private final ScrapeCache scrapes;

  /** The meters by their series' ids. The feed calls its listener from one thread at a time. */
  private final Map<String, Meter> meters = new HashMap<>();

  private final IdentityHashMap<Meter, MeterSource> sources = new IdentityHashMap<>();

  /** How many binders are using this binding. */
  @GuardedBy("this")
  private int users;

  private RegistryBinding(MeterRegistry registry, LongSupplier clock) {
    this.registry = registry;
    feed = new Feed(this);
    scrapes = new ScrapeCache(feed::read, clock);
  }

  /**
   * The registry's one binding. If it is new, it tells scrapes apart by the nanoseconds of {@code
   * clock}.
   */
  @SuppressWarnings("ReachabilityFenceUsage") // The listener is there only to hold the binding.
  static synchronized RegistryBinding of(MeterRegistry registry, LongSupplier clock) {
    WeakReference<RegistryBinding> reference = BY_REGISTRY.get(registry);
    RegistryBinding known = reference == null ? null : reference.get();
    if (known != null) {
      return known;
    }
    RegistryBinding binding = new RegistryBinding(registry, clock);
    // Meters and the runtime both hold it weakly, and it must live as long as the registry.
    registry.config().onMeterRemoved(meter -> Reference.reachabilityFence(binding));
    BY_REGISTRY.put(registry, new WeakReference<>(binding));
    return binding;
  }

  synchronized void start() {
    if (users == 0) {
      feed.start();
    }
    users++;
  }

  synchronized void stop() {
    if (--users == 0) {
      feed.stop();
    }
  }

  @Override
  public void added(
      String id,
      String name,
      boolean isCounter,
      boolean isMaximum,
      String unit,
      String help,
      Map<String, String> labels) {
    List<Tag> tags =
        labels.entrySet().stream().map(label -> Tag.of(label.getKey(), label.getValue())).toList();
    MeterSource source = new MeterSource(id, isCounter, isMaximum);
    String baseUnit = unit.isEmpty() ? null : unit;
    scrapes.noteNewMeter();
    Meter meter =
        isCounter
            ? FunctionCounter.builder(name, scrapes, source::value)
                .baseUnit(baseUnit)
                .description(help)
                .tags(tags)
                .register(registry)
            : Gauge.builder(name, scrapes, source::value)
                .baseUnit(baseUnit)
                .description(help)
                .tags(tags)
                .register(registry);
    meters.put(id, meter);
    MeterSource shared = sources.putIfAbsent(meter, source);
    if (shared != null) {
      shared.add(id);
    }
  }

  @Override
  public void removed(String id) {
    Meter meter = meters.remove(id);
    if (meter != null && Objects.requireNonNull(sources.get(meter)).remove(id)) {
      sources.remove(meter);
      registry.remove(meter);
    }
  }
}
