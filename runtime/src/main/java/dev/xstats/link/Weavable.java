package dev.xstats.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Tells the weaver that a generated class has a nested {@code XStatsLink} of {@link Probe}s. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Weavable {
  /** The qualified name of the type that it was generated from. */
  String value();
}
