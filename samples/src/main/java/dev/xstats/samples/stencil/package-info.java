/** A stencil with unevenly shared work, for the timeline. */
@NullMarked
package dev.xstats.samples.stencil;

import org.jspecify.annotations.NullMarked;
