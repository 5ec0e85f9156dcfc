package dev.xstats.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Adds a line to the summary that merges this table's rows of one category and kind. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
@Repeatable(Total.List.class)
public @interface Total {
  /** The category of the rows to merge. */
  char category();

  /** The kind of the rows to merge. */
  StatKind kind();

  /** The line's label: {@code puts} is printed as {@code Total puts:}. */
  String label();

  /**
   * If set, the line shows 100 * sum / count as a percentage under this name. It suits {@link
   * StatKind#INT_VAL} rows that record 1 for success and 0 for failure, and no other kind.
   */
  String rate() default "";

  /** Holds repeated {@link Total} annotations; the compiler writes it. */
  @Retention(RetentionPolicy.CLASS)
  @Target(ElementType.TYPE)
  @interface List {
    /** The repeated annotations. */
    Total[] value();
  }
}
