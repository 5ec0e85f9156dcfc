package dev.xstats.micrometer;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The lock that must be held to use a field. Error Prone checks any annotation of this name, so the
 * module needs no library for it.
 */
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.FIELD)
@interface GuardedBy {
  /** An expression for the lock, such as {@code this}. */
  String value();
}
