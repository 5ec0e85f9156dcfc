/** A table as the user declared it, with the place of each value. */
@NullMarked
package dev.xstats.processor.model;

import org.jspecify.annotations.NullMarked;
