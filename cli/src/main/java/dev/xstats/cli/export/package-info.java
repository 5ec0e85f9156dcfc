/** Writes a timeline again, in the format of a viewer. */
@NullMarked
package dev.xstats.cli.export;

import org.jspecify.annotations.NullMarked;
