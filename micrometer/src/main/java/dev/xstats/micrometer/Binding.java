package dev.xstats.micrometer;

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

/** Keeps a meter in one registry for each series of the runtime's. */
final class Binding implements Feed.Listener {
  /** Two bindings would get the same meters from a registry, and remove each other's. */
  private static final Map<MeterRegistry, WeakReference<Binding>> BY_REGISTRY = new WeakHashMap<>();

  private final MeterRegistry registry;
  private final Feed feed;
  private final Scrapes scrapes;

  /** By id. The feed makes one call at a time. */
  private final Map<String, Meter> meters = new HashMap<>();

  private final IdentityHashMap<Meter, Source> sources = new IdentityHashMap<>();

  /** How many binders are using it. */
  private int users;

  private Binding(MeterRegistry registry, LongSupplier clock) {
    this.registry = registry;
    feed = new Feed(this);
    scrapes = new Scrapes(feed::read, clock);
  }

  /** The registry's one binding. If it is new, it tells scrapes apart by these nanoseconds. */
  @SuppressWarnings("ReachabilityFenceUsage") // The listener is there only to hold the binding.
  static synchronized Binding of(MeterRegistry registry, LongSupplier clock) {
    WeakReference<Binding> reference = BY_REGISTRY.get(registry);
    Binding known = reference == null ? null : reference.get();
    if (known != null) {
      return known;
    }
    Binding binding = new Binding(registry, clock);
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
    Source source = new Source(id, isCounter, isMaximum);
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
    Source shared = sources.putIfAbsent(meter, source);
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
