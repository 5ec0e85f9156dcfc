package dev.xstats.it.programs;

import dev.xstats.host.Headroom;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;

/** Measures the heap. */
public final class Heap {
  private Heap() {}

  /** The bytes of all reachable objects, apart from the stacks of virtual threads. */
  public static long used() throws JMException {
    dropReserve();
    Object histogram =
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "gcClassHistogram",
                new Object[] {new String[0]},
                new String[] {String[].class.getName()});
    return Pattern.compile("(?m)^ *\\d+: +\\d+ +(\\d+) +(?!\\S*(StackChunk|Filler))\\S")
        .matcher(histogram.toString())
        .results()
        .mapToLong(row -> Long.parseLong(row.group(1)))
        .sum();
  }

  /** The runtime keeps 2 MB softly after it has seen the heap nearly full, if only of garbage. */
  private static void dropReserve() {
    try {
      Field reserve = Headroom.class.getDeclaredField("reserve");
      reserve.setAccessible(true);
      reserve.set(null, null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.toString(), e);
    }
  }
}
