/** Turns elements and annotation mirrors into the model. */
@NullMarked
package dev.xstats.processor.read;

import org.jspecify.annotations.NullMarked;
