package dev.xstats.facade;

import dev.xstats.TraceSink;
import dev.xstats.host.Warnings;
import dev.xstats.lifecycle.Engine;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Starts the bridges that need more of the JDK than {@code java.base}. Only the classes behind this
 * one name those modules, so a JVM without them loses the bridge and nothing else.
 */
public final class Bridges {
  private static boolean jfrTried;
  private static @Nullable TraceSink jfr;

  private Bridges() {}

  /** The one sink into the flight recorder; empty, after one warning, if there can be none. */
  public static synchronized Optional<TraceSink> jfr(Engine engine) {
    if (!jfrTried) {
      jfrTried = true;
      try {
        jfr = JfrSink.open(engine);
      } catch (LinkageError | RuntimeException e) {
        Warnings.warn("no trace event goes to JFR: " + reason("jdk.jfr", e));
      }
    }
    return Optional.ofNullable(jfr);
  }

  static void traceToJfr(Engine engine) {
    jfr(engine).ifPresent(sink -> engine.addSink(new UserSink(sink, engine.shapes())));
  }

  static void startJmx(Engine engine) {
    try {
      JmxBean.register(engine);
    } catch (LinkageError | RuntimeException e) {
      Warnings.warn("XSTATS_JMX is ignored: " + reason("java.management", e));
    }
  }

  private static String reason(String module, Throwable failure) {
    return ModuleLayer.boot().findModule(module).isPresent()
        ? failure.toString()
        : "this JVM runs without the module " + module + "; name it in --add-modules";
  }
}
