/** Writes reports as text. */
@NullMarked
package dev.xstats.cli.render;

import org.jspecify.annotations.NullMarked;
