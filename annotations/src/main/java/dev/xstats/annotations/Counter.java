package dev.xstats.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A row that counts events. {@code AM_REQUEST} gets {@code countAmRequest()} and {@code
 * countAmRequest(long amount)}.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface Counter {
  /**
   * The letter that switches this row, {@code A} to {@code Z}. {@code N} holds no rows, and rows in
   * {@code U} are counted whatever the run-time mask says.
   */
  char category() default 'H';

  /** What is counted, as reports show it. */
  String desc() default "cnt";
}
