package dev.xstats.it.programs;

import java.lang.management.ManagementFactory;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;

/** Measures the heap. */
public final class Heap {
  private Heap() {}

  /** The bytes of all reachable objects, apart from the stacks of virtual threads. */
  public static long used() throws JMException {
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
}
