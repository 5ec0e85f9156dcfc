package dev.xstats.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Gives a category letter of this table a name in reports. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
@Repeatable(StatCategory.List.class)
public @interface StatCategory {
  /** The letter, {@code A} to {@code Z}. */
  char letter();

  /** The category's name, such as {@code puts}. */
  String name();

  /** Holds repeated {@link StatCategory} annotations; the compiler writes it. */
  @Retention(RetentionPolicy.CLASS)
  @Target(ElementType.TYPE)
  @interface List {
    /** The repeated annotations. */
    StatCategory[] value();
  }
}
