package dev.xstats.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Level 3: gives {@code xstats catalog} the Javadoc of the row that a generated field is named for.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface Summary {
  /** The first sentence, as plain text. */
  String value();
}
