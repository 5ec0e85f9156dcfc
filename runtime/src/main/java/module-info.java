import org.jspecify.annotations.NullMarked;

/**
 * The XStats runtime. Programs use {@code dev.xstats}; generated code uses {@code dev.xstats.link}.
 */
@NullMarked
@SuppressWarnings("module") // The bridges are built after this module.
module dev.xstats {
  requires transitive dev.xstats.annotations;
  requires static com.google.errorprone.annotations;
  requires static java.management;
  requires static jdk.jfr;
  requires static jdk.management;
  requires static org.jspecify;

  exports dev.xstats;
  exports dev.xstats.link;
  exports dev.xstats.bridge to
      dev.xstats.micrometer,
      dev.xstats.opentelemetry,
      dev.xstats.prometheus;
}
