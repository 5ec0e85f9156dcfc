package dev.xstats.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A row that keeps the count, sum, minimum and maximum of durations, in nanoseconds. {@code WAIT}
 * gets {@code startWait()}, {@code stopWait(long start)} and {@code recordWaitNanos(long nanos)}.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface TimeVal {
  /**
   * The letter that switches this row, {@code A} to {@code Z}. {@code N} holds no rows, and rows in
   * {@code U} are counted whatever the run-time mask says.
   */
  char category() default 'H';

  /** What is timed, as reports show it. */
  String desc() default "time";
}
