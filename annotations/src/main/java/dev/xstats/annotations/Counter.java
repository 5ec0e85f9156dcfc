package dev.xstats.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A row that counts events. {@code AM_REQUEST} gets {@code countAmRequest()} and {@code
 * countAmRequest(long amount)}.
 *
 * <p>On a method or constructor, it counts each entry.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Counter {
  /**
   * The letter that switches this row, {@code A} to {@code Z}. {@code N} holds no rows, and rows in
   * {@code U} are counted whatever the run-time mask says.
   */
  char category() default 'H';

  /** What is counted, as reports show it. */
  String desc() default "cnt";

  /** The unit of the total, such as {@code bytes}, as reports show it. */
  String unit() default "";

  /**
   * An enum that splits the row into a part for each constant. Each of the row's methods then takes
   * a constant first. On a member, the constant is the member's one parameter of that type.
   */
  Class<?> by() default void.class;

  /**
   * On a method or constructor, counts each call as it ends, as {@code ok} or as {@code failed} if
   * it throws.
   */
  boolean outcome() default false;

  /**
   * The name of a row that is declared on a method or constructor. By default {@code pollAll} gives
   * {@code POLL_ALL}, and a constructor {@code NEW}. An enum constant's row has the constant's
   * name.
   */
  String name() default "";
}
