package dev.xstats.lifecycle;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.host.Warnings;
import dev.xstats.metrics.JmxRegistration;
import dev.xstats.output.CallbackSink;
import dev.xstats.output.JfrSink;
import org.jspecify.annotations.Nullable;

/**
 * Starts the parts that need more of the JDK than {@code java.base}. Only the classes behind this
 * one name those modules, so a JVM without them loses that part and nothing else.
 */
public final class OptionalModules {
  private final Engine engine;

  @GuardedBy("this")
  private boolean jfrTried;

  @GuardedBy("this")
  private CallbackSink.@Nullable Callback jfr;

  OptionalModules(Engine engine) {
    this.engine = engine;
  }

  /** The one sink into the flight recorder; null, after one warning, if there can be none. */
  public synchronized CallbackSink.@Nullable Callback jfr() {
    if (!jfrTried) {
      try {
        jfr = JfrSink.open(engine.tracer(), engine.shapes(), engine::atShutdown);
      } catch (LinkageError | RuntimeException e) {
        Warnings.warn("no trace event goes to JFR: " + reason("jdk.jfr", e));
      }
      jfrTried = true;
    }
    return jfr;
  }

  void startJmx() {
    try {
      engine.atShutdown(JmxRegistration.start(new EngineControls(engine)));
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
