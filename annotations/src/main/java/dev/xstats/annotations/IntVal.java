package dev.xstats.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A row that keeps the count, sum, minimum and maximum of signed values. {@code PUT} gets {@code
 * recordPut(long value)}.
 *
 * <p>On a method it records the result, and on a parameter the argument; either is an integer
 * primitive, or a {@code boolean} that counts as 1 or 0.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER})
public @interface IntVal {
  /**
   * The letter that switches this row, {@code A} to {@code Z}. {@code N} holds no rows, and rows in
   * {@code U} are counted whatever the run-time mask says.
   */
  char category() default 'H';

  /** What the value is, as reports show it. */
  String desc() default "val";

  /** The value's unit, such as {@code bytes}, as reports show it. */
  String unit() default "";

  /** Whether the row also keeps a histogram, which gives any percentile within 2%. */
  boolean percentiles() default false;

  /**
   * The rising edges of the histogram that monitoring systems get. They imply {@link #percentiles}.
   * From 64 on, a value up to 1/32 above an edge may count as within it.
   */
  long[] buckets() default {};

  /**
   * An enum that splits the row into a part for each constant. Each of the row's methods then takes
   * a constant first. On a member, the constant is the member's one parameter of that type.
   */
  Class<?> by() default void.class;

  /**
   * Whether {@code PUT} also gets {@code recordPut(long value, int peer)}, which names the other
   * side of the operation in the trace. The statistics are the same for both methods.
   */
  boolean peer() default false;

  /**
   * The name of a row that is declared on a method or parameter. By default {@code readAll} gives
   * {@code READ_ALL}, and its parameter {@code size} gives {@code READ_ALL_SIZE}. An enum
   * constant's row has the constant's name.
   */
  String name() default "";
}
