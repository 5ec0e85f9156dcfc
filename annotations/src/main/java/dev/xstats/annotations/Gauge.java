package dev.xstats.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A row that keeps a level and its high-water mark. {@code BUFFER_MEM} gets {@code
 * addBufferMem(long delta)}, {@code setBufferMem(long value)} and {@code
 * observeBufferMem(LongSupplier level)}. A missed delta would be wrong for ever, so a gauge is kept
 * up to date even while the run-time mask has its letter off, and a reset leaves it alone.
 *
 * <p>On a method or constructor, its level is the number of calls in flight.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Gauge {
  /**
   * The letter that compiles this row in, traces it and shows it in the summary, {@code A} to
   * {@code Z}. {@code N} holds no rows.
   */
  char category() default 'H';

  /** What the level is, as reports show it. */
  String desc() default "val";

  /** The level's unit, such as {@code bytes}, as reports show it. */
  String unit() default "";

  /**
   * An enum that splits the row into a part for each constant. Each of the row's methods then takes
   * a constant first. On a member, the constant is the member's one parameter of that type.
   */
  Class<?> by() default void.class;

  /**
   * The name of a row that is declared on a method or constructor. By default {@code pollAll} gives
   * {@code POLL_ALL}, and a constructor {@code NEW}. An enum constant's row has the constant's
   * name.
   */
  String name() default "";
}
