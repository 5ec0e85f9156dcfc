package dev.xstats.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives the trace events inside a method the source line that called it. If such methods call each
 * other, the line is that of the outermost call.
 *
 * <p>It is the caller that is woven, so put this on the declaration that callers use, which may be
 * abstract. A call from code that was not woven, through a method reference or by reflection sets
 * no line.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface CallerLine {}
