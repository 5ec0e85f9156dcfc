/** Finds input files and turns them into the model. */
@NullMarked
package dev.xstats.cli.read;

import org.jspecify.annotations.NullMarked;
