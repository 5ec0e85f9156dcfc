package dev.xstats.metrics;

import dev.xstats.config.Mask;
import dev.xstats.metrics.JmxDispatch.Operation;
import dev.xstats.metrics.JmxDispatch.Property;
import java.util.ArrayList;
import java.util.List;
import javax.management.DynamicMBean;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.SimpleType;

/** The MBean of one runtime, in open types, so that a client needs no XStats jar. */
final class JmxBean {
  private JmxBean() {}

  static DynamicMBean of(Controls controls) {
    JmxRowType type = new JmxRowType();
    JmxRows rows = new JmxRows(controls, type);
    List<Property> properties = new ArrayList<>();
    properties.add(
        new Property(
            "Rows", "Every row of every table, since the start", type.tableType, rows::all, null));
    controls.masks().forEach(mask -> properties.add(property(mask)));
    JmxRecordings recordings = new JmxRecordings(controls);
    List<Operation> operations =
        List.of(
            new Operation(
                "startRecording",
                "Takes settings such as 'profiledir=out profiletick=1ms', and returns a number",
                List.of("settings"),
                String.class,
                given -> recordings.start(given.get(0))),
            new Operation(
                "stopRecording",
                "Completes the files of a recording",
                List.of("number"),
                void.class,
                given -> {
                  recordings.stop(given.get(0));
                  return null;
                }),
            new Operation(
                "row",
                "One row, since the start",
                List.of("table", "row"),
                CompositeData.class,
                names -> rows.one(names.get(0), names.get(1))),
            new Operation(
                "summary", "The text summary", List.of(), String.class, none -> controls.summary()),
            new Operation(
                "json", "The JSON report", List.of(), String.class, none -> controls.json()),
            new Operation(
                "dump",
                "Writes a report where the settings say, as XStats.dump() does",
                List.of(),
                void.class,
                none -> {
                  controls.dump();
                  return null;
                }));
    return new JmxDispatch(properties, operations);
  }

  private static Property property(Controls.Switch mask) {
    return new Property(
        mask.name() + "Mask",
        "What is " + mask.effect() + ": " + Mask.SYNTAX,
        SimpleType.STRING,
        () -> mask.getter().get().toString(),
        text -> mask.setter().accept(Mask.parse(text)));
  }
}
