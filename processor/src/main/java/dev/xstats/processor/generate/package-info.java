/** Turns a table into Java source. */
@NullMarked
package dev.xstats.processor.generate;

import org.jspecify.annotations.NullMarked;
