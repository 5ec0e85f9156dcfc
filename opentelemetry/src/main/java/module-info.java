import org.jspecify.annotations.NullMarked;

/** Gives XStats' rows to the OpenTelemetry SDK. */
@NullMarked
// That library's jars are automatic modules, whose names their manifests fix.
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"})
module dev.xstats.opentelemetry {
  requires transitive io.opentelemetry.sdk.metrics;
  requires transitive io.opentelemetry.sdk.common;
  requires io.opentelemetry.api;
  requires dev.xstats;
  requires static org.jspecify;

  exports dev.xstats.opentelemetry;
}
