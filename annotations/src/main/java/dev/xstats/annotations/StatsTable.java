package dev.xstats.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an enum as a statistics table. Each constant is a row and carries one of {@link Counter},
 * {@link IntVal}, {@link TimeVal} and {@link Gauge}. For {@code Net}, javac generates {@code
 * NetStats} in the same package, with the recording methods. A table holds at most 2,000 rows.
 *
 * <p>A type with rows on its members is a table without this annotation, and needs it only for its
 * elements.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface StatsTable {
  /** The simple name of the generated class; by default the type's name plus {@code Stats}. */
  String className() default "";

  /**
   * Whether {@code NetStats.instance("eth0")} gives a named set of these rows, such as one for each
   * connection. The table's own rows include every instance.
   */
  boolean instances() default false;

  /**
   * The categories that are counted from the first event, whatever the run-time mask says, such as
   * {@code "GP"}, {@code "@borrow"} or {@code "all"}. Use it for numbers that the program reads.
   */
  String alwaysOn() default "";

  /** Whether the generated class is package-private even if this type is public. */
  boolean packagePrivate() default false;
}
