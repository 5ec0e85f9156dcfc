package dev.xstats.metrics;

import dev.xstats.host.Daemons;
import dev.xstats.host.FailureWarning;
import dev.xstats.host.Failures;
import dev.xstats.host.Headroom;
import dev.xstats.host.Warnings;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import javax.management.DynamicMBean;
import javax.management.InstanceAlreadyExistsException;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/**
 * Puts the MBean into the platform's server once that exists. Making the server would initialise
 * {@code java.util.logging}, before the program has had the chance to configure it; and nobody can
 * look for the bean without making it. So a thread waits for the program, or a client that
 * attaches, to do that.
 */
public final class JmxRegistration {
  private static final String NAME = "dev.xstats:type=XStats";

  /** Making the server takes longer than this, so its maker nearly always finds the bean in it. */
  private static final long FIRST_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

  /** The polls grow further apart, up to this: less than a client takes to connect. */
  private static final long LAST_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final DynamicMBean bean;
  private final FailureWarning failed =
      new FailureWarning("registering the MBean", "only a lack of memory is tried again");
  private final AtomicReference<@Nullable Runnable> undo = new AtomicReference<>();
  private volatile boolean closed;

  private JmxRegistration(DynamicMBean bean) {
    this.bean = bean;
  }

  /** Has the bean registered, now if that is harmless, and returns what removes it. */
  public static Runnable start(Controls controls) {
    JmxRegistration registration = new JmxRegistration(JmxBean.of(controls));
    if (ModuleLayer.boot().findModule("java.logging").isEmpty()) {
      ManagementFactory.getPlatformMBeanServer();
    }
    if (registration.tryRegister()) {
      return registration::close;
    }
    Thread waiting = Daemons.create("xstats-jmx", registration::awaitServer);
    waiting.start();
    return () -> {
      registration.close();
      LockSupport.unpark(waiting);
      Daemons.join(waiting, Daemons.END_LIMIT);
    };
  }

  private void awaitServer() {
    long pause = FIRST_POLL_NANOS;
    for (boolean done = false;
        !done && !closed;
        pause += pause < LAST_POLL_NANOS ? pause / 1000 : 0) {
      // An interrupt left set would turn every pause into a spin.
      Thread.interrupted();
      LockSupport.parkNanos(pause);
      try {
        done = tryRegister();
      } catch (Throwable failure) {
        failed.give(failure);
        done = !Failures.isPassing(failure);
        pause = LAST_POLL_NANOS;
      }
    }
  }

  /** False if there is no platform server yet. */
  private boolean tryRegister() {
    try {
      for (MBeanServer server : MBeanServerFactory.findMBeanServer(null)) {
        if (List.of(server.getDomains()).contains("java.lang")) {
          Headroom.require();
          register(server);
          return true;
        }
      }
      return false;
    } catch (JMException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Takes the first name that no other runtime has. */
  private void register(MBeanServer server) throws JMException {
    for (int copy = 1; ; copy++) {
      try {
        ObjectName wanted = new ObjectName(copy == 1 ? NAME : NAME + ",copy=" + copy);
        ObjectName name = server.registerMBean(bean, wanted).getObjectName();
        undo.set(() -> unregister(server, name));
        break;
      } catch (InstanceAlreadyExistsException taken) {
        // Try the next.
      }
    }
    if (closed) {
      close();
    }
  }

  private void close() {
    closed = true;
    Runnable unregister = undo.getAndSet(null);
    if (unregister != null) {
      unregister.run();
    }
  }

  private static void unregister(MBeanServer server, ObjectName name) {
    try {
      server.unregisterMBean(name);
    } catch (InstanceNotFoundException alreadyRemoved) {
      // A container may clear the server as it stops.
    } catch (JMException | RuntimeException e) {
      Warnings.warn("cannot unregister " + name + ": " + e);
    }
  }
}
