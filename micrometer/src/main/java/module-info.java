import org.jspecify.annotations.NullMarked;

/** Shows XStats' rows in a Micrometer registry. */
@NullMarked
// Micrometer's jars are automatic modules, whose names their manifests fix.
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"})
module dev.xstats.micrometer {
  requires transitive micrometer.core;
  requires dev.xstats;
  requires static com.google.errorprone.annotations;
  requires static org.jspecify;

  exports dev.xstats.micrometer;
}
