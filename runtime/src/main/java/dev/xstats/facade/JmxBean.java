package dev.xstats.facade;

import dev.xstats.XStats;
import dev.xstats.host.Warnings;
import dev.xstats.lifecycle.Engine;
import dev.xstats.mask.Mask;
import dev.xstats.output.Report;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.InstanceAlreadyExistsException;
import javax.management.InstanceNotFoundException;
import javax.management.InvalidAttributeValueException;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.ReflectionException;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.OpenMBeanAttributeInfoSupport;
import javax.management.openmbean.OpenType;
import javax.management.openmbean.SimpleType;
import org.jspecify.annotations.Nullable;

/**
 * One runtime in the platform's MBean server. It is dynamic because an MXBean's interface would
 * have to be exported, and it uses open types only, so that a client needs no XStats jar.
 */
final class JmxBean implements DynamicMBean {
  private static final String NAME = "dev.xstats:type=XStats";

  private record Property(
      String name,
      String description,
      OpenType<?> type,
      Supplier<Object> getter,
      @Nullable Consumer<String> setter) {
    MBeanAttributeInfo info() {
      return new OpenMBeanAttributeInfoSupport(
          name, description, type, true, setter != null, false);
    }
  }

  /** Every parameter is a string. */
  private record Operation(
      String name,
      String description,
      List<String> parameters,
      Class<?> result,
      Function<List<String>, @Nullable Object> code) {
    MBeanOperationInfo info() {
      MBeanParameterInfo[] signature =
          parameters.stream()
              .map(each -> new MBeanParameterInfo(each, String.class.getName(), "The " + each))
              .toArray(MBeanParameterInfo[]::new);
      int impact = result == void.class ? MBeanOperationInfo.ACTION : MBeanOperationInfo.INFO;
      return new MBeanOperationInfo(name, description, signature, result.getName(), impact);
    }
  }

  private final Engine engine;
  private final List<Property> properties;
  private final List<Operation> operations;

  private JmxBean(Engine engine) {
    this.engine = engine;
    JmxRows rows = new JmxRows(engine);
    properties =
        List.of(
            new Property(
                "Rows",
                "Every row of every table, since the start",
                rows.tableType,
                rows::all,
                null),
            mask("Stats", "counted", XStats::getStatsMask, XStats::setStatsMask),
            mask("Trace", "traced", XStats::getTraceMask, XStats::setTraceMask),
            mask("Profile", "profiled", XStats::getProfileMask, XStats::setProfileMask));
    operations =
        List.of(
            new Operation(
                "row",
                "One row, since the start",
                List.of("table", "row"),
                CompositeData.class,
                names -> rows.one(names.get(0), names.get(1))),
            report("summary", "The text summary", Report::asText),
            report("json", "The JSON report", report -> report.asJson(true)),
            new Operation(
                "dump",
                "Writes a report where the settings say, as XStats.dump() does",
                List.of(),
                void.class,
                none -> {
                  XStats.dump();
                  return null;
                }));
  }

  private static Property mask(
      String name, String effect, Supplier<Object> getter, Consumer<String> setter) {
    String description = "What is " + effect + ": " + Mask.SYNTAX;
    return new Property(name + "Mask", description, SimpleType.STRING, getter, setter);
  }

  private Operation report(String name, String description, Function<Report, String> format) {
    return new Operation(
        name, description, List.of(), String.class, none -> engine.reporter().render(format));
  }

  /** Registers a bean until the shutdown, under the first name that no other runtime has. */
  static void register(Engine engine) {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    JmxBean bean = new JmxBean(engine);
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

  @Override
  public MBeanInfo getMBeanInfo() {
    return new MBeanInfo(
        XStats.class.getName(),
        "The rows, masks and reports of XStats",
        properties.stream().map(Property::info).toArray(MBeanAttributeInfo[]::new),
        null,
        operations.stream().map(Operation::info).toArray(MBeanOperationInfo[]::new),
        null);
  }

  private Property property(String name) throws AttributeNotFoundException {
    return properties.stream()
        .filter(property -> property.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new AttributeNotFoundException(name));
  }

  @Override
  public Object getAttribute(String name) throws AttributeNotFoundException {
    return property(name).getter().get();
  }

  @Override
  public void setAttribute(Attribute attribute)
      throws AttributeNotFoundException, InvalidAttributeValueException {
    Consumer<String> setter = property(attribute.getName()).setter();
    if (setter == null) {
      throw new AttributeNotFoundException(attribute.getName() + " is read-only");
    }
    if (!(attribute.getValue() instanceof String text)) {
      throw new InvalidAttributeValueException("A mask is a string");
    }
    try {
      setter.accept(text);
    } catch (IllegalArgumentException bad) {
      throw new InvalidAttributeValueException(bad.getMessage());
    }
  }

  @Override
  public AttributeList getAttributes(String[] names) {
    AttributeList found = new AttributeList();
    for (String name : names) {
      try {
        found.add(new Attribute(name, getAttribute(name)));
      } catch (AttributeNotFoundException leftOut) {
        // That is how JMX reports it.
      }
    }
    return found;
  }

  @Override
  public AttributeList setAttributes(AttributeList attributes) {
    AttributeList set = new AttributeList();
    for (Attribute attribute : attributes.asList()) {
      try {
        setAttribute(attribute);
        set.add(new Attribute(attribute.getName(), getAttribute(attribute.getName())));
      } catch (JMException leftOut) {
        // That is how JMX reports it.
      }
    }
    return set;
  }

  @Override
  public @Nullable Object invoke(
      String name, Object @Nullable [] arguments, String @Nullable [] signature)
      throws ReflectionException {
    List<String> texts =
        arguments == null ? List.of() : Arrays.stream(arguments).map(String::valueOf).toList();
    for (Operation operation : operations) {
      if (operation.name().equals(name) && operation.parameters().size() == texts.size()) {
        return operation.code().apply(texts);
      }
    }
    throw new ReflectionException(
        new NoSuchMethodException(name), "No operation " + name + " takes those arguments");
  }
}
