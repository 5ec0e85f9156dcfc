/** Finds the mistakes in a declared table. */
@NullMarked
package dev.xstats.processor.check;

import org.jspecify.annotations.NullMarked;
