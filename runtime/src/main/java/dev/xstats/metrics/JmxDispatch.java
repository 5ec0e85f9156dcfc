package dev.xstats.metrics;

import dev.xstats.host.Headroom;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.InvalidAttributeValueException;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.ReflectionException;
import javax.management.openmbean.OpenMBeanAttributeInfoSupport;
import javax.management.openmbean.OpenType;
import org.jspecify.annotations.Nullable;

/**
 * Serves lists of attributes and operations as an MBean. It is dynamic because an MXBean's
 * interface would have to be exported.
 */
final class JmxDispatch implements DynamicMBean {
  record Property(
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
  record Operation(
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

  private final List<Property> properties;
  private final List<Operation> operations;

  JmxDispatch(List<Property> properties, List<Operation> operations) {
    this.properties = properties;
    this.operations = operations;
  }

  @Override
  public MBeanInfo getMBeanInfo() {
    return new MBeanInfo(
        "dev.xstats.XStats",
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
    Headroom.require();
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
    Headroom.require();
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
        Headroom.require();
        return operation.code().apply(texts);
      }
    }
    throw new ReflectionException(
        new NoSuchMethodException(name), "No operation " + name + " takes those arguments");
  }
}
