package dev.xstats.micrometer;

import dev.xstats.bridge.Feed;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import java.lang.ref.Reference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Keeps a meter in one registry for each series of the runtime's. */
final class Binding implements Feed.Listener {
  private final MeterRegistry registry;
  private final Feed feed;
  private final Scrapes scrapes;

  /** By id. The feed makes one call at a time. */
  private final Map<String, Meter> meters = new HashMap<>();

  private Binding(MeterRegistry registry) {
    this.registry = registry;
    feed = new Feed(this);
    scrapes = new Scrapes(feed::read, System::nanoTime);
  }

  @SuppressWarnings("ReachabilityFenceUsage") // The listener is there only to hold the binding.
  static Binding start(MeterRegistry registry) {
    Binding binding = new Binding(registry);
    // Meters and the runtime both hold it weakly, and it must live as long as the registry.
    registry.config().onMeterRemoved(meter -> Reference.reachabilityFence(binding));
    binding.feed.start();
    return binding;
  }

  void stop() {
    feed.stop();
  }

  @Override
  public void added(
      String id,
      String name,
      boolean isCounter,
      String unit,
      String help,
      Map<String, String> labels) {
    List<Tag> tags =
        labels.entrySet().stream().map(label -> Tag.of(label.getKey(), label.getValue())).toList();
    ToDoubleFunction<Scrapes> value = source -> source.valueOf(id);
    String baseUnit = unit.isEmpty() ? null : unit;
    scrapes.noteNewMeter();
    meters.put(
        id,
        isCounter
            ? FunctionCounter.builder(name, scrapes, value)
                .baseUnit(baseUnit)
                .description(help)
                .tags(tags)
                .register(registry)
            : Gauge.builder(name, scrapes, value)
                .baseUnit(baseUnit)
                .description(help)
                .tags(tags)
                .register(registry));
  }

  @Override
  public void removed(String id) {
    Meter meter = meters.remove(id);
    if (meter != null) {
      registry.remove(meter);
    }
  }
}
