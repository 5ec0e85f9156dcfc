/** A parallel solver whose work is badly shared out, which its profile shows. */
@NullMarked
package dev.xstats.samples.solver;

import org.jspecify.annotations.NullMarked;
