package dev.xstats.it.programs;

import java.util.concurrent.ThreadFactory;

/** Reaches virtual threads from code that is compiled for Java 17. */
public final class TestThreads {
  private TestThreads() {}

  /** A factory of {@code virtual} or {@code platform} threads. */
  public static ThreadFactory factory(String kind) throws ReflectiveOperationException {
    if (!kind.equals("virtual")) {
      return task -> new Thread(null, task, "test", 128 << 10);
    }
    Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
    return (ThreadFactory)
        Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
  }
}
