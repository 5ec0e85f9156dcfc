package dev.xstats.facade;

import dev.xstats.XStats;
import dev.xstats.config.Mask;
import dev.xstats.facade.JmxDispatch.Operation;
import dev.xstats.facade.JmxDispatch.Property;
import dev.xstats.host.Warnings;
import dev.xstats.lifecycle.Engine;
import dev.xstats.output.Report;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.management.DynamicMBean;
import javax.management.InstanceAlreadyExistsException;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.SimpleType;

/**
 * One runtime in the platform's MBean server, in open types, so that a client needs no XStats jar.
 */
final class JmxBean {
  private static final String NAME = "dev.xstats:type=XStats";

  private JmxBean() {}

  private static DynamicMBean of(Engine engine) {
    JmxRowType type = new JmxRowType();
    JmxRows rows = new JmxRows(engine, type);
    List<Property> properties =
        List.of(
            new Property(
                "Rows",
                "Every row of every table, since the start",
                type.tableType,
                rows::all,
                null),
            mask("Stats", "counted", XStats::getStatsMask, XStats::setStatsMask),
            mask("Trace", "traced", XStats::getTraceMask, XStats::setTraceMask),
            mask("Profile", "profiled", XStats::getProfileMask, XStats::setProfileMask));
    List<Operation> operations =
        List.of(
            new Operation(
                "row",
                "One row, since the start",
                List.of("table", "row"),
                CompositeData.class,
                names -> rows.one(names.get(0), names.get(1))),
            report(engine, "summary", "The text summary", Report::asText),
            report(engine, "json", "The JSON report", report -> report.asJson(true)),
            new Operation(
                "dump",
                "Writes a report where the settings say, as XStats.dump() does",
                List.of(),
                void.class,
                none -> {
                  XStats.dump();
                  return null;
                }));
    return new JmxDispatch(properties, operations);
  }

  private static Property mask(
      String name, String effect, Supplier<Object> getter, Consumer<String> setter) {
    String description = "What is " + effect + ": " + Mask.SYNTAX;
    return new Property(name + "Mask", description, SimpleType.STRING, getter, setter);
  }

  private static Operation report(
      Engine engine, String name, String description, Function<Report, String> format) {
    return new Operation(
        name, description, List.of(), String.class, none -> engine.reporter().render(format));
  }

  /** Registers a bean until the shutdown, under the first name that no other runtime has. */
  static void register(Engine engine) {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    DynamicMBean bean = of(engine);
    for (int copy = 1; ; copy++) {
      try {
        ObjectName wanted = new ObjectName(copy == 1 ? NAME : NAME + ",copy=" + copy);
        ObjectName name = server.registerMBean(bean, wanted).getObjectName();
        engine.atShutdown(() -> unregister(server, name));
        return;
      } catch (InstanceAlreadyExistsException taken) {
        // Try the next.
      } catch (JMException e) {
        throw new IllegalStateException(e);
      }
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
