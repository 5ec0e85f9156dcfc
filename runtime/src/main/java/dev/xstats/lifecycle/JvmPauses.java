package dev.xstats.lifecycle;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.event.TimelineProbes;
import dev.xstats.host.Clock;
import dev.xstats.host.Daemons;
import dev.xstats.host.Failures;
import dev.xstats.host.GlobalGates;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import javax.management.ListenerNotFoundException;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;
import org.jspecify.annotations.Nullable;

/**
 * Puts the collectors' pauses on the timeline. It needs the module {@code jdk.management}, whose
 * notifications give a pause's cause, and its times to a millisecond.
 */
final class JvmPauses implements NotificationListener {
  private static final long WAIT_LIMIT_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  @GuardedBy("JvmPauses.class")
  private static @Nullable JvmPauses shared;

  @GuardedBy("JvmPauses.class")
  private static int users;

  private final TimelineProbes probes;
  private final List<GarbageCollectorMXBean> collectors = new ArrayList<>();

  /** By collector, how many of its collections are accounted for. */
  private final Map<String, Long> seen = new ConcurrentHashMap<>();

  private JvmPauses(TimelineProbes probes) {
    this.probes = probes;
  }

  /** Starts listening, unless that is done for a timeline that overlaps. */
  static synchronized JvmPauses join(TimelineProbes probes) {
    JvmPauses pauses = shared != null ? shared : start(probes);
    shared = pauses;
    users++;
    return pauses;
  }

  /** Undoes one {@link #join}. */
  void leave() {
    synchronized (JvmPauses.class) {
      if (--users == 0) {
        shared = null;
        stop();
      }
    }
  }

  private static JvmPauses start(TimelineProbes probes) {
    JvmPauses pauses = new JvmPauses(probes);
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      // ZGC and Shenandoah report their concurrent work under such a name.
      if (collector instanceof NotificationEmitter emitter
          && !collector.getName().endsWith("Cycles")) {
        emitter.addNotificationListener(pauses, null, null);
        pauses.collectors.add(collector);
        pauses.seen.merge(collector.getName(), collector.getCollectionCount(), Math::max);
      }
    }
    return pauses;
  }

  @Override
  public void handleNotification(Notification notification, @Nullable Object unused) {
    try {
      if (notification.getUserData() instanceof CompositeData data
          && data.get("gcInfo") instanceof CompositeData info) {
        long age = System.currentTimeMillis() - notification.getTimeStamp();
        long end = Clock.nanos() - Math.max(TimeUnit.MILLISECONDS.toNanos(age), 0);
        long nanos = TimeUnit.MILLISECONDS.toNanos((Long) info.get("duration"));
        if (nanos > 0 && GlobalGates.TIMELINE.isSetOpen()) {
          probes.jvmPause(data.get("gcCause") + " (" + data.get("gcName") + ")", end, nanos);
        }
        seen.merge((String) data.get("gcName"), (Long) info.get("id"), Math::max);
      }
    } catch (Throwable failure) {
      Failures.lost(failure);
    }
  }

  /** Waits a moment for the pauses that are over and have not been told. */
  synchronized void awaitLatest() {
    long start = Clock.nanos();
    for (GarbageCollectorMXBean collector : collectors) {
      long count = collector.getCollectionCount();
      while (seen.getOrDefault(collector.getName(), count) < count
          && Clock.nanos() - start < WAIT_LIMIT_NANOS) {
        Daemons.waitOn(this, 1);
      }
    }
  }

  private synchronized void stop() {
    for (GarbageCollectorMXBean collector : collectors) {
      try {
        ((NotificationEmitter) collector).removeNotificationListener(this);
      } catch (ListenerNotFoundException removedByAnEarlierTry) {
        // That try failed later on.
      }
    }
    collectors.clear();
  }
}
