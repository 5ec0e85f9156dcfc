package dev.xstats.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Describes to the weaver the entry point of a generated probe: a method of the same name that also
 * takes a file and a line. Later weavers read it from users' jars, so its elements keep their
 * meaning.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Probe {
  /** Whether the probe does nothing, so that calls of it can go. */
  boolean compiledOut() default false;

  /** For {@code trace}, the letters that are compiled out. */
  String lettersOut() default "";

  /**
   * The annotated member or parameter that calls this entry point once it is woven, if there is
   * one.
   */
  String member() default "";

  /**
   * For such a timer or gauge, its index in the generated field {@code xstats$unstopped}, if it has
   * one.
   */
  int unstopped() default -1;
}
