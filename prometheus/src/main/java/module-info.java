import org.jspecify.annotations.NullMarked;

/** Shows XStats' rows in a registry of Prometheus' Java client. */
@NullMarked
// That library's jars are automatic modules, whose names their manifests fix.
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"})
module dev.xstats.prometheus {
  requires transitive io.prometheus.metrics.model;
  requires dev.xstats;
  requires static org.jspecify;

  exports dev.xstats.prometheus;
}
