package dev.xstats.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a method or constructor a region of the profile, from its entry until it returns or throws.
 * On a class, it does so for the methods and constructors that the class declares.
 *
 * <p>The class must be woven. In the profile mask, the region's scope is its class.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR, ElementType.TYPE})
public @interface Profiled {
  /** The letter that switches the region, {@code A} to {@code Z}. */
  char category() default 'H';

  /**
   * The region's name, in place of one made from the class and the method. Regions with one name
   * are one row. On a class, it stands for the class in the names of its regions.
   */
  String name() default "";
}
