package dev.xstats.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A row that keeps the count, sum, minimum and maximum of durations, in nanoseconds. {@code WAIT}
 * gets {@code startWait()}, {@code stopWait(long start)} and {@code recordWaitNanos(long nanos)}.
 *
 * <p>On a method or constructor, it times each call until it returns or throws. That is time on the
 * stack: to time a future, see {@link #async}.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface TimeVal {
  /**
   * The letter that switches this row, {@code A} to {@code Z}. {@code N} holds no rows, and rows in
   * {@code U} are counted whatever the run-time mask says.
   */
  char category() default 'H';

  /** What is timed, as reports show it. */
  String desc() default "time";

  /** Whether the row also keeps a histogram, which gives any percentile within 2%. */
  boolean percentiles() default false;

  /**
   * The rising edges of the histogram that monitoring systems get, such as {@code {"1ms", "10ms"}}.
   * They imply {@link #percentiles}. A time up to 1/32 above an edge may count as within it.
   */
  String[] buckets() default {};

  /**
   * On a method or constructor, splits the row into the calls that were {@code ok} and {@code
   * failed}.
   */
  boolean outcome() default false;

  /**
   * On a method that returns a {@code CompletionStage}, times each call until that completes. The
   * stage may first run what the caller has chained to it, and the time then includes that.
   */
  boolean async() default false;

  /**
   * Reads the clock on about one call in this many, chosen at random. The count stays exact, and
   * the times become estimates.
   */
  int sampleEvery() default 1;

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
