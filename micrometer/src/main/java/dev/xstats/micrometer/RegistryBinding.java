package dev.xstats.micrometer;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.bridge.Feed;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.step.StepFunctionCounter;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.DoubleSupplier;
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

  /** A step registry needs a meter until it has published the last step. It does not say when. */
  private static final Duration LINGER = Duration.ofMinutes(5);

  private static final int MOST_LINGERING = 20_000;
  private static final String INSTANCE = "instance_name";
  private static final String CLOSED = "(closed)";

  /** A series, with what registers it again. */
  private record Bound(Registered in, DoubleSupplier lastValue, boolean isCounted, Runnable add) {}

  private record Registered(Meter meter, MeterSource source) {}

  private final MeterRegistry registry;
  private final Feed feed;
  private final ScrapeCache scrapes;

  /** Guards the three maps below. A scrape never waits for it, since it may hold the registry's. */
  private final ReentrantLock lock = new ReentrantLock();

  private final Map<String, Bound> bySeries = new HashMap<>();
  private final Map<Meter.Id, Registered> meters = new HashMap<>();

  /** The step counters whose series have gone, with when that was on the registry's clock. */
  private final Map<Meter.Id, Long> lingering = new LinkedHashMap<>();

  /** By series, how much of it the meters of a step registry have had, in any binding so far. */
  private final Map<DoubleSupplier, Double> given =
      Collections.synchronizedMap(new WeakHashMap<>());

  private volatile boolean hasSteps;
  private volatile Map<String, Double> lastRead = Map.of();

  /** How many binders are using this binding. */
  @GuardedBy("this")
  private int users;

  private RegistryBinding(MeterRegistry registry, LongSupplier clock) {
    this.registry = registry;
    feed = new Feed(this);
    scrapes = new ScrapeCache(this::read, clock);
  }

  private Map<String, Double> read() {
    if (hasSteps && lock.tryLock()) {
      try {
        removeLingering(LINGER);
      } finally {
        lock.unlock();
      }
    }
    Map<String, Double> values = feed.read();
    lastRead = values;
    return values;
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
      locked(() -> removeLingering(Duration.ZERO));
    }
  }

  /** Registers the meters again that the program has taken out, as {@code clear()} does. */
  void restore() {
    locked(
        () -> {
          Set<Meter> present = Collections.newSetFromMap(new IdentityHashMap<>());
          present.addAll(registry.getMeters());
          List.copyOf(bySeries.values()).stream()
              .filter(bound -> !present.contains(bound.in.meter))
              .forEach(bound -> bound.add.run());
        });
  }

  private void locked(Runnable action) {
    lock.lock();
    try {
      action.run();
    } finally {
      lock.unlock();
    }
  }

  /** An older runtime calls this, and gives no series' last value. */
  @Override
  public void added(
      String id,
      String name,
      boolean isCounter,
      boolean isMaximum,
      String unit,
      String help,
      Map<String, String> labels) {
    added(id, name, isCounter, isMaximum, unit, help, labels, () -> lastRead.getOrDefault(id, 0.0));
  }

  @Override
  public void added(
      String id,
      String name,
      boolean isCounter,
      boolean isMaximum,
      String unit,
      String help,
      Map<String, String> labels,
      DoubleSupplier lastValue) {
    List<Tag> tags =
        labels.entrySet().stream().map(label -> Tag.of(label.getKey(), label.getValue())).toList();
    MeterSource source = new MeterSource(id, isCounter, isMaximum);
    String baseUnit = unit.isEmpty() ? null : unit;
    scrapes.noteNewMeter();
    locked(
        () -> {
          Meter meter =
              isCounter
                  ? FunctionCounter.builder(
                          name,
                          scrapes,
                          cache ->
                              hasSteps ? source.takeNewEvents(cache, given) : source.value(cache))
                      .baseUnit(baseUnit)
                      .description(help)
                      .tags(tags)
                      .register(registry)
                  : Gauge.builder(name, scrapes, source::value)
                      .baseUnit(baseUnit)
                      .description(help)
                      .tags(tags)
                      .register(registry);
          if (meter instanceof StepFunctionCounter) {
            hasSteps = true;
          }
          Registered in = join(id, new Registered(meter, source));
          // A filter may have merged the closed instances' old counts with a series of new events.
          boolean isCounted =
              meter instanceof StepFunctionCounter
                  && (!CLOSED.equals(labels.get(INSTANCE))
                      || CLOSED.equals(meter.getId().getTag(INSTANCE)));
          if (isCounted) {
            in.source.count(lastValue, false);
          }
          bySeries.put(
              id,
              new Bound(
                  in,
                  lastValue,
                  isCounted,
                  () -> added(id, name, isCounter, isMaximum, unit, help, labels, lastValue)));
        });
  }

  /** The registry returns a meter that it has already, and that keeps its own source. */
  @SuppressWarnings("ReferenceEquality")
  private Registered join(String id, Registered offered) {
    Meter.Id meterId = offered.meter.getId();
    lingering.remove(meterId);
    Registered known = meters.get(meterId);
    if (known != null && known.meter == offered.meter) {
      known.source.add(id);
      return known;
    }
    meters.put(meterId, offered);
    return offered;
  }

  @Override
  public void removed(String id) {
    locked(
        () -> {
          Bound bound = bySeries.remove(id);
          if (bound == null) {
            return;
          }
          if (bound.isCounted) {
            bound.in.source.count(bound.lastValue, true);
          }
          Meter.Id meterId = bound.in.meter.getId();
          boolean wasLast = bound.in.source.remove(id);
          if (wasLast && bound.isCounted) {
            lingering.put(meterId, registry.config().clock().monotonicTime());
            removeLingering(LINGER);
          } else if (wasLast) {
            remove(meterId);
          }
        });
  }

  private void removeLingering(Duration leastAge) {
    long now = registry.config().clock().monotonicTime();
    for (Iterator<Map.Entry<Meter.Id, Long>> oldest = lingering.entrySet().iterator();
        oldest.hasNext(); ) {
      Map.Entry<Meter.Id, Long> meter = oldest.next();
      if (now - meter.getValue() < leastAge.toNanos() && lingering.size() <= MOST_LINGERING) {
        return;
      }
      Meter.Id meterId = meter.getKey();
      oldest.remove();
      remove(meterId);
    }
  }

  private void remove(Meter.Id meterId) {
    meters.remove(meterId);
    registry.remove(meterId);
  }
}
